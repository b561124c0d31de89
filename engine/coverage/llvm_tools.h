// Runs one of LLVM's tools on this program's own file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

namespace confute::internal {

// Passes each line of the tool's output to `read_line`. The file's name follows `arguments`, after
// `file_prefix`. Throws Error if the tool is missing or fails.
void RunLlvmTool(const std::string& tool, std::vector<std::string> arguments,
                 std::string_view input, absl::FunctionRef<void(std::string_view)> read_line,
                 std::string_view file_prefix = "");

}  // namespace confute::internal
