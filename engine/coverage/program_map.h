// Which of the user's source lines each piece of this program's code is from.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/coverage/machine_code.h"

namespace confute::internal {

using LineId = uint32_t;

struct ProgramMap {
  struct Line {
    uint32_t file;
    int number;
    uint32_t function;  // One of those that it is part of.
  };
  struct Function {
    std::string name;
    LineId first_line;
  };
  // An instruction where the source line changes.
  struct Row {
    uintptr_t address;
    int column;
    // The innermost line first, and then those that it was inlined at. Library code is left out.
    absl::InlinedVector<LineId, 2> lines;
    absl::InlinedVector<uint32_t, 2> functions;  // For each of those.
  };

  std::span<const Row> RowsOf(const MachineCode::Block& block) const;
  // The last row with a line at or before this address, within its function. May be null.
  const Row* RowAt(uintptr_t address) const;

  MachineCode code;
  std::vector<std::string> files;
  std::vector<Line> lines;
  std::vector<Function> functions;
  std::vector<Row> rows;  // In order of address. Each has a line.
};

// Throws Error as ReadMachineCode does, and if there is no debug information.
ProgramMap MapProgram();

}  // namespace confute::internal
