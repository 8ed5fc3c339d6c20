// A SIGPROC filterbank file as a Recording.
#pragma once

#include <filesystem>

#include "search/recording.hpp"

namespace filterbank {

// The file's size decides its length, and a last spectrum that was cut short is left out. Throws
// std::runtime_error, naming the cause.
Recording open(const std::filesystem::path& path);

}  // namespace filterbank
