#include "needs_gpu.hpp"

#include <regex.h>

#include <iomanip>
#include <sstream>
#include <vector>

namespace driver {
namespace {

// The C library's regular expressions, as std::regex takes seconds to compile.
class Feature {
 public:
  Feature(const char* sentence, const std::string& names) : sentence_(sentence) {
    regcomp(&pattern_, ("\\<(" + names + ")").c_str(), REG_EXTENDED);
  }
  ~Feature() { regfree(&pattern_); }
  Feature(const Feature&) = delete;
  Feature& operator=(const Feature&) = delete;

  std::optional<Need> find_in(const std::string& text) const {
    regmatch_t match;
    if (regexec(&pattern_, text.c_str(), 1, &match, 0) != 0) return std::nullopt;
    return Need{"", text.substr(match.rm_so, match.rm_eo - match.rm_so), sentence_};
  }

 private:
  const char* sentence_;
  regex_t pattern_{};
};

}  // namespace

std::optional<Need> need_in_messages(const std::string& messages) {
  // clang-format off
  static const Feature features[] = {
      {"cuBLAS needs a GPU", "cublas(Lt|Xt)?(Handle_t|Status|Create|Init|Operation|[SDCZ][a-z]{3})|CUBLAS_[A-Z]"},
      {"cuFFT needs a GPU", "cufft(Handle|Result|Plan|Exec|Complex|Real|Double)|CUFFT_[A-Z]"},
      {"cuSPARSE needs a GPU", "cusparse(Handle_t|Status_t|Create)|CUSPARSE_[A-Z]"},
      {"cuSOLVER needs a GPU", "cusolver(Dn|Sp|Status_t)|CUSOLVER_[A-Z]"},
      {"cuDNN needs a GPU", "cudnn(Handle_t|Status_t|Create|Tensor)|CUDNN_[A-Z]"},
      {"cuRAND's host library needs a GPU; curand_kernel.h does not", "curand(CreateGenerator|Generate[(A-Z]|GetDirection|GetScramble|MakeMTGP32)"},
      {"NCCL needs a GPU", "nccl(Comm|Result_t)"},
      {"NPP needs a GPU", "Npp(Status|i[A-Z]|[0-9]+[usf])"},
      {"nvJPEG needs a GPU", "nvjpeg(Handle_t|Status_t|Create)"},
      {"NVML needs a GPU", "nvml(Init|Device|Return_t)"},
      {"NVRTC needs a GPU", "nvrtc(Program|Result)"},
      {"CUB needs a GPU", "cub::|namespace cub\\>"},
      {"The driver API needs a GPU", "cu(Init|DeviceGet|Ctx[A-Z]|Module[A-Z]|MemAlloc)|CU(device|context|module|result)"},
      {"Textures and surfaces need a GPU", "cuda(Texture|Surface|CreateTexture|ChannelFormatDesc|CreateChannelDesc|Array|MallocArray|Malloc3DArray|ResourceDesc)|(tex|surf)[123]D"},
      {"CUDA graphs need a GPU", "cuda(Graph(_t|Exec|Node|Create|Launch)|StreamBeginCapture)"},
      {"Graphics interoperation needs a GPU", "cudaGraphics[A-Z]"},
      {"Tensor cores need a GPU", "nvcuda\\>|wmma::"},
      {"Asynchronous copies in a kernel need a GPU", "cuda::(barrier|pipeline|memcpy_async)|__pipeline_[a-z]"},
      {"Thread block clusters need a GPU", "__cluster_dims__|this_cluster\\>"},
      {"Sharing memory between processes needs a GPU", "cudaIpc[A-Z]"},
      {"Inline PTX needs a GPU", "(asm|__asm__|__asm)\\> *(volatile|__volatile__)? *(\\(|$)"}};
  // clang-format on
  for (const Feature& feature : features) {
    if (std::optional<Need> need = feature.find_in(messages)) return need;
  }
  return std::nullopt;
}

std::optional<Need> need_in_source(const std::string& preprocessed) {
  std::istringstream lines(preprocessed);
  std::string file;
  int number = 0;
  bool in_system_header = false;
  for (std::string line; std::getline(lines, line); ++number) {
    if (line.starts_with("# ")) {  // such as: # 12 "main.cu" 2 3, where 3 marks a system header
      std::istringstream marker(line.substr(2));
      marker >> number >> std::quoted(file);
      --number;
      in_system_header = line.ends_with(" 3") || line.ends_with(" 3 4");
    } else if (!in_system_header) {
      std::optional<Need> need = need_in_messages(line);
      if (!need) continue;
      need->place = file + ":" + std::to_string(number);
      return need;
    }
  }
  return std::nullopt;
}

std::string Need::line() const {
  return (place.empty() ? "course nvcc" : place) + ": error: " + sentence + ".\n";
}

}  // namespace driver
