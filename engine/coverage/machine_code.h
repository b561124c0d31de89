// The control flow of this program's instrumented functions, from their disassembly.
//
// The compiler's own table of blocks says neither how they are linked nor where they end, and it
// leaves many out.
#pragma once

#include <cstdint>
#include <vector>

namespace confute::internal {

using BlockId = uint32_t;
using FunctionId = uint32_t;

// All addresses are those in memory.
struct MachineCode {
  struct Block {
    uintptr_t begin;
    uintptr_t last;  // Its last instruction.
    FunctionId function;
    bool has_counter = false;  // It starts a block of the compiler's that the fuzzer counts.
    bool falls_through = false;
    // Its last instruction that calls or uses memory. Those after it may come from its successors.
    uintptr_t last_effect = 0;
    std::vector<BlockId> successors = {};
    std::vector<FunctionId> referenced =
        {};  // The functions that it calls, or takes the address of.
    std::vector<uintptr_t> return_addresses = {};
  };
  struct Function {
    BlockId first;
    BlockId end;
    bool has_run;  // Before any case did.
  };

  // The block with an instruction at this address, or null.
  const Block* Find(uintptr_t address) const;

  std::vector<Block> blocks;  // In order of address.
  std::vector<Function> functions;
};

// Throws Error if the program has no coverage, or cannot be disassembled.
MachineCode ReadMachineCode();

}  // namespace confute::internal
