#include "engine/failure/source_files.h"

#include <sys/stat.h>

#include <fstream>
#include <tuple>

#include "absl/strings/ascii.h"

namespace confute::internal {

bool IsOlderThanProgram(const std::string& path) {
  struct stat file {};
  struct stat program {};
  return stat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode) &&
         stat("/proc/self/exe", &program) == 0 &&
         std::tie(file.st_mtim.tv_sec, file.st_mtim.tv_nsec) <=
             std::tie(program.st_mtim.tv_sec, program.st_mtim.tv_nsec);
}

std::vector<std::string> ReadSource(const std::string& file) {
  std::vector<std::string> lines;
  if (!IsOlderThanProgram(file)) return lines;
  std::ifstream in(file);
  for (std::string text; std::getline(in, text);)
    lines.emplace_back(absl::StripTrailingAsciiWhitespace(text));
  return lines;
}

}  // namespace confute::internal
