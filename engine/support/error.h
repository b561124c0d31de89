// The exception that the engine throws for usage and set-up errors.
#pragma once

#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

namespace confute::internal {

inline constexpr int kUsageExitCode = 2;

// Its text is shown to the user unchanged.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// An error that ends with the reason given by errno.
inline Error SystemError(std::string_view action, int code = errno) {
  return Error{std::string(action) + ": " + std::strerror(code)};
}

}  // namespace confute::internal
