// A contest's input format as the engine sees it, and the ways of comparing two outputs.
#pragma once

#include <confute/internal/property.h>

#include <cstdint>
#include <iosfwd>
#include <string>

namespace confute {

// All but kExact overlook spaces at the ends of lines, CRLF, and line feeds at the end.
enum class CompareBy : uint8_t { kExact, kLines, kTokens, kCaseBlind, kUnordered, kFloats };

struct CompareOptions {
  CompareBy by = CompareBy::kTokens;
  double epsilon = 1e-6;  // For kFloats: the absolute or relative error allowed.
};

namespace internal {

struct InputFormat {
  const char* file;
  int line;
  std::string (*generate)(Chooser& chooser);
};

// Returns true, so that it can initialize a variable.
bool Register(const InputFormat& format);

using Solution = void (*)(std::istream& in, std::ostream& out);

// Gives both the input, and fails the case if their outputs differ.
void CheckSolutions(const std::string& input, const char* file, int line, Unwinding unwinding,
                    Solution user, Solution correct, const CompareOptions& options = {});

}  // namespace internal
}  // namespace confute
