#include "header.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>

namespace filterbank {
namespace {

template <class... Parts>
void require(bool holds, const Parts&... parts) {
  if (holds) return;
  std::ostringstream message;
  (message << ... << parts);
  throw std::runtime_error(message.str());
}

void read_bytes(std::istream& file, void* to, std::streamsize count) {
  require(!file.read(static_cast<char*>(to), count).fail(), "the file ends inside its header");
}

template <class T>
T read(std::istream& file) {
  T value{};
  read_bytes(file, &value, sizeof value);
  return value;
}

// Bytes that could upset a terminal become question marks.
std::string read_text(std::istream& file, int longest) {
  const auto length = read<std::int32_t>(file);
  require(length >= 0 && length <= longest, "the header is damaged: a string claims to be ", length,
          " bytes long");
  std::string text(length, ' ');
  read_bytes(file, text.data(), length);
  std::ranges::replace_if(
      text, [](char c) { return c < ' ' || c > '~'; }, '?');
  return text;
}

struct Fields {
  std::map<std::string, double> numbers;
  std::vector<double> listed_channels;

  double needed(const std::string& key) const {
    require(numbers.contains(key), "the header has no ", key);
    return numbers.at(key);
  }
  double optional(const std::string& key, double otherwise) const {
    return numbers.contains(key) ? numbers.at(key) : otherwise;
  }
};

// Reads the value that follows `key`, whose type only the keyword tells.
void read_value(std::istream& file, const std::string& key, Fields& fields) {
  static const std::set<std::string> integers{
      "telescope_id", "machine_id", "data_type", "barycentric", "pulsarcentric", "nbits",
      "nchans",       "nifs",       "nbeams",    "ibeam",       "nsamples",      "nbins"};
  static const std::set<std::string> reals{"tstart", "tsamp",    "fch1",     "foff",    "refdm",
                                           "period", "az_start", "za_start", "src_raj", "src_dej"};
  if (integers.contains(key)) {
    fields.numbers[key] = read<std::int32_t>(file);
  } else if (reals.contains(key)) {
    fields.numbers[key] = read<double>(file);
  } else if (key == "fchannel") {
    fields.listed_channels.push_back(read<double>(file));
  } else if (key == "signed") {
    fields.numbers[key] = read<std::int8_t>(file);
  } else if (key == "npuls") {
    read<std::int64_t>(file);
  } else if (key == "source_name" || key == "rawdatafile") {
    read_text(file, 4096);
  } else {
    const bool has_no_value = key == "FREQUENCY_START" || key == "FREQUENCY_END";
    require(has_no_value, "the header has an unknown keyword, '", key, "'");
  }
}

Fields read_fields(std::istream& file) {
  const std::string expected("\x0C\0\0\0HEADER_START", 16);  // a length of 12, and the text
  std::string start(expected.size(), ' ');
  file.read(start.data(), static_cast<std::streamsize>(start.size()));
  require(start == expected, "not a SIGPROC filterbank file: it does not begin with HEADER_START");

  Fields fields;
  for (int count = 0;; ++count) {
    const std::string key = read_text(file, 80);
    if (key == "HEADER_END") return fields;
    require(count < most_channels + 100, "the header is damaged: it has no end");
    read_value(file, key, fields);
  }
}

int count_channels(const Fields& fields) {
  const auto listed = static_cast<double>(fields.listed_channels.size());
  const double channels = listed > 0 ? fields.optional("nchans", listed) : fields.needed("nchans");
  require(channels >= 2 && channels <= most_channels, "nchans is ", static_cast<int>(channels),
          "; a search needs 2 to ", most_channels, " channels");
  require(listed == 0 || listed == channels, "nchans is ", channels, " but the header lists ",
          listed, " frequencies");
  return static_cast<int>(channels);
}

// A header lists its channels, or gives the first and the step from one to the next.
std::vector<double> frequencies(const Fields& fields) {
  const int channels = count_channels(fields);
  std::vector<double> megahertz = fields.listed_channels;
  if (megahertz.empty()) {
    const double first = fields.needed("fch1");
    const double step = fields.needed("foff");
    for (int c = 0; c < channels; ++c) megahertz.push_back(first + c * step);
  }
  for (const double frequency : megahertz) {
    require(frequency >= 1 && frequency <= 1e6, "fch1, foff or fchannel puts a channel at ",
            frequency, " MHz; the range is 1 to 1,000,000");
  }
  require(std::ranges::min(megahertz) < std::ranges::max(megahertz),
          "foff is 0: all channels have the same frequency");
  return megahertz;
}

}  // namespace

Header read_header(std::istream& file) {
  const Fields fields = read_fields(file);
  const double type = fields.optional("data_type", 1);
  require(type == 0 || type == 1, "data_type is ", type,
          "; only filterbank data (1) can be searched");
  const double streams = fields.optional("nifs", 1);
  require(streams == 1, "nifs is ", streams, "; only one polarisation is supported");
  const double sign = fields.optional("signed", 0);

  Header header;
  header.bits = static_cast<int>(fields.needed("nbits"));
  header.is_signed = sign < 0;
  header.sign_unclear = sign > 0;
  header.sample_seconds = fields.needed("tsamp");
  header.megahertz = frequencies(fields);

  require(std::set{1, 2, 4, 8, 16, 32}.contains(header.bits), "nbits is ", header.bits,
          "; only 1, 2, 4, 8, 16 and 32 are supported");
  require(header.megahertz.size() * header.bits % 8 == 0,
          "nchans times nbits is not a whole number of bytes");
  require(header.sample_seconds >= 1e-9 && header.sample_seconds <= 1e4, "tsamp is ",
          header.sample_seconds, " s; the range is 1 ns to 10,000 s");
  return header;
}

}  // namespace filterbank
