#include "engine/coverage/machine_code.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/coverage/llvm_tools.h"
#include "engine/observe/coverage.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/program_image.h"

namespace confute::internal {
namespace {

// Code with no counters between two functions is disassembled too, unless there is more than this.
constexpr uintptr_t kMaxGapInCode = 128 << 10;
// The last function of a range is taken to end within this distance of its last counter.
constexpr uintptr_t kMaxTailOfFunction = 32 << 10;

struct Instruction {
  enum class Kind : uint8_t { kOther, kCall, kJump, kBranch, kIndirectJump, kStop };

  uintptr_t address;
  Kind kind;
  uintptr_t target;       // The address that it names, or zero.
  bool is_table = false;  // That address may be of a jump table.
  bool has_effect = false;
};

uintptr_t HexAt(std::string_view text) {
  uintptr_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, 16);
  return number;
}

// What follows such a call is other code, and often the next of a sanitizer's reports.
bool NeverReturns(std::string_view operands) {
  constexpr std::string_view kNames[] = {"abort",
                                         "exit",
                                         "_exit",
                                         "__assert_fail",
                                         "__stack_chk_fail",
                                         "longjmp",
                                         "_longjmp",
                                         "siglongjmp",
                                         "__longjmp_chk",
                                         "__cxa_throw",
                                         "__cxa_rethrow",
                                         "_Unwind_Resume",
                                         "__clang_call_terminate",
                                         "__msan_warning_noreturn",
                                         "__msan_warning_with_origin_noreturn"};
  std::string_view name = operands.substr(operands.find('<') + 1);
  name = name.substr(0, name.find_first_of("@>"));
  if (name.starts_with("__interceptor_"))
    name.remove_prefix(std::string_view("__interceptor_").size());
  return absl::c_linear_search(kNames, name) || name.find("__throw_") != std::string_view::npos ||
         (name.starts_with("__asan_report_") && !name.ends_with("_noabort")) ||
         (name.starts_with("__ubsan_handle_") && name.ends_with("_abort"));
}

// A line is "  1f0a:  \tjne\t0x1f40 <f+0x40>", or has "# 0x2000 <g>" after its operands.
Instruction ParseInstruction(std::string_view line, uintptr_t bias) {
  using Kind = Instruction::Kind;
  line.remove_prefix(line.find_first_not_of(' '));
  Instruction instruction = {HexAt(line) + bias, Kind::kOther, 0};
  std::string_view rest = line.substr(line.find('\t') + 1);
  for (const std::string_view prefix : {"notrack", "rep", "bnd"}) {
    if (rest.starts_with(prefix))
      rest.remove_prefix(std::min(rest.find_first_not_of(" \t", prefix.size()), rest.size()));
  }
  const std::string_view name = rest.substr(0, rest.find('\t'));
  const std::string_view operands = rest.substr(std::min(name.size() + 1, rest.size()));
  if (name.starts_with("call"))
    instruction.kind = NeverReturns(operands) ? Kind::kStop : Kind::kCall;
  if (name.starts_with('j'))
    instruction.kind = !name.starts_with("jmp")    ? Kind::kBranch
                       : operands.starts_with('*') ? Kind::kIndirectJump
                                                   : Kind::kJump;
  if (name.starts_with("ret") || name.starts_with("ud") || name == "int3" || name == "hlt")
    instruction.kind = Kind::kStop;
  const bool uses_memory = operands.find('(') != std::string_view::npos &&
                           !name.starts_with("lea") &&
                           operands.find("(%rip),") == std::string_view::npos;
  instruction.has_effect = name.starts_with("call") ||
                           (uses_memory && !name.starts_with("cmp") && !name.starts_with("test"));
  if (const size_t comment = operands.find("# 0x"); comment != std::string_view::npos) {
    instruction.target = HexAt(operands.substr(comment + 4)) + bias;
    instruction.is_table = name.starts_with("lea");
  } else if (instruction.kind != Kind::kOther && operands.starts_with("0x")) {
    instruction.target = HexAt(operands.substr(2)) + bias;
  } else if (instruction.kind == Kind::kIndirectJump && operands.ends_with(",8)") && bias == 0) {
    std::from_chars(operands.data() + 1, operands.data() + operands.size(), instruction.target);
    instruction.is_table = instruction.target != 0;
  }
  return instruction;
}

class MachineCodeReader {
 public:
  MachineCodeReader() {
    for (size_t edge = 0; edge < EdgeCounters().size() && EdgeAddress(edge) != 0; ++edge) {
      counters_.push_back(EdgeAddress(edge) - 1);
      if (CodeOfFunctionWithEntry(edge).first != 0)
        has_run_[counters_.back()] = EdgeCounters()[edge] != 0;
    }
    absl::c_sort(counters_);
  }

  MachineCode Read() {
    if (counters_.empty()) throw Error("this program was built without libFuzzer's coverage");
    for (size_t first = 0, last = 0; first < counters_.size(); first = ++last) {
      while (last + 1 < counters_.size() && counters_[last + 1] - counters_[last] < kMaxGapInCode)
        ++last;
      RunLlvmTool("llvm-objdump",
                  {"--disassemble", "--no-show-raw-insn", "--no-print-imm-hex",
                   Format("--start-address={}", counters_[first] - bias_),
                   Format("--stop-address={}", counters_[last] + kMaxTailOfFunction - bias_)},
                  "", [&](std::string_view line) { ReadLine(line); });
      EndFunction();
    }
    if (code_.blocks.empty()) throw Error("this program has no symbols; it may have been stripped");
    for (const auto& [block, target] : references_) {
      if (const auto known = functions_.find(target); known != functions_.end())
        code_.blocks[block].referenced.push_back(known->second);
    }
    return std::move(code_);
  }

 private:
  void ReadLine(std::string_view line) {
    if (line.ends_with(">:") && line.find('\t') == std::string_view::npos) {
      EndFunction();
      is_instrumented_ = has_run_.contains(HexAt(line) + bias_);
    } else if (is_instrumented_ && line.find(':') < line.find('\t') &&
               line.find('\t') != std::string_view::npos) {
      instructions_.push_back(ParseInstruction(line, bias_));
    }
  }

  bool IsInstruction(uintptr_t address) const {
    const auto found =
        std::partition_point(instructions_.begin(), instructions_.end(),
                             [&](const Instruction& each) { return each.address < address; });
    return found != instructions_.end() && found->address == address;
  }

  // A table's entries are offsets from its start, or else addresses. Its size is not known, so it
  // is read for as long as they are instructions of this function, and up to the next table.
  std::vector<uintptr_t> ReadJumpTable(const Instruction& load) const {
    uintptr_t end = UINTPTR_MAX;
    for (const Instruction& other : instructions_) {
      if (other.is_table && other.target > load.target) end = std::min(end, other.target);
    }
    const bool is_absolute = load.kind == Instruction::Kind::kIndirectJump;
    std::vector<uintptr_t> targets;
    for (uintptr_t at = load.target; at < end && at % sizeof(int32_t) == 0;
         at += is_absolute ? sizeof(uintptr_t) : sizeof(int32_t)) {
      const std::optional<int32_t> entry = ReadOwnMemory(at);
      const uintptr_t target =
          static_cast<uintptr_t>(entry.value_or(0)) + (is_absolute ? 0 : load.target);
      if (!entry || !IsInstruction(target)) break;
      targets.push_back(target);
    }
    return targets;
  }

  static std::optional<int32_t> ReadOwnMemory(uintptr_t address) {
    static const Descriptor kMemory(open("/proc/self/mem", O_RDONLY | O_CLOEXEC));
    int32_t value = 0;
    return pread(kMemory.get(), &value, sizeof(value), static_cast<off_t>(address)) == sizeof(value)
               ? std::optional(value)
               : std::nullopt;
  }

  // Where each instruction may jump to within the function.
  std::map<uintptr_t, std::vector<uintptr_t>> FindJumps() const {
    std::map<uintptr_t, std::vector<uintptr_t>> jumps;
    const bool has_switch = absl::c_any_of(instructions_, [](const Instruction& each) {
      return each.kind == Instruction::Kind::kIndirectJump;
    });
    std::vector<std::vector<uintptr_t>> unused_tables;
    for (const Instruction& each : instructions_) {
      if (std::vector<uintptr_t> table =
              each.is_table && has_switch ? ReadJumpTable(each) : std::vector<uintptr_t>();
          table.size() > 1)
        unused_tables.push_back(std::move(table));
      if (each.kind == Instruction::Kind::kIndirectJump && !unused_tables.empty()) {
        jumps[each.address] = std::move(unused_tables.back());
        unused_tables.pop_back();
      } else if ((each.kind == Instruction::Kind::kJump ||
                  each.kind == Instruction::Kind::kBranch) &&
                 IsInstruction(each.target)) {
        jumps[each.address] = {each.target};
      }
    }
    return jumps;
  }

  void EndFunction() {
    if (instructions_.empty()) return;
    const std::map<uintptr_t, std::vector<uintptr_t>> jumps = FindJumps();
    std::set<uintptr_t> starts;
    for (const auto& [from, targets] : jumps) starts.insert(targets.begin(), targets.end());
    const auto function = static_cast<FunctionId>(code_.functions.size());
    const auto first = static_cast<BlockId>(code_.blocks.size());
    bool has_ended = true;
    for (const Instruction& each : instructions_) {
      if (has_ended || starts.contains(each.address) ||
          absl::c_binary_search(counters_, each.address))
        code_.blocks.push_back({each.address, each.address, function});
      AddToLastBlock(each);
      has_ended = each.kind >= Instruction::Kind::kJump;
    }
    const auto end = static_cast<BlockId>(code_.blocks.size());
    for (BlockId id = first; id < end; ++id) {
      MachineCode::Block& block = code_.blocks[id];
      std::set<BlockId> successors;
      if (block.falls_through && id + 1 < end) successors.insert(id + 1);
      if (const auto jump = jumps.find(block.last); jump != jumps.end()) {
        for (const uintptr_t target : jump->second)
          successors.insert(static_cast<BlockId>(code_.Find(target) - code_.blocks.data()));
      }
      block.successors.assign(successors.begin(), successors.end());
    }
    functions_[instructions_.front().address] = function;
    code_.functions.push_back({first, end, has_run_[instructions_.front().address]});
    instructions_.clear();
  }

  void AddToLastBlock(const Instruction& each) {
    MachineCode::Block& block = code_.blocks.back();
    if (std::exchange(was_call_, each.kind == Instruction::Kind::kCall) &&
        each.address != instructions_.front().address)
      (each.address == block.begin ? code_.blocks[code_.blocks.size() - 2] : block)
          .return_addresses.push_back(each.address);
    block.last = each.address;
    if (each.has_effect) block.last_effect = each.address;
    block.falls_through =
        each.kind <= Instruction::Kind::kCall || each.kind == Instruction::Kind::kBranch;
    block.has_counter |= absl::c_binary_search(counters_, each.address);
    if (has_run_.contains(each.target))
      references_.emplace_back(code_.blocks.size() - 1, each.target);
  }

  const uintptr_t bias_ = FindProgramImage().bias;
  std::vector<uintptr_t> counters_;
  std::map<uintptr_t, bool> has_run_;  // By the address of each instrumented function.
  std::map<uintptr_t, FunctionId> functions_;
  std::vector<std::pair<BlockId, uintptr_t>> references_;
  MachineCode code_;

  // Of the function that is being read.
  bool is_instrumented_ = false;
  bool was_call_ = false;
  std::vector<Instruction> instructions_;
};

}  // namespace

const MachineCode::Block* MachineCode::Find(uintptr_t address) const {
  const auto block = std::partition_point(blocks.begin(), blocks.end(),
                                          [&](const Block& each) { return each.last < address; });
  return block != blocks.end() && block->begin <= address ? &*block : nullptr;
}

MachineCode ReadMachineCode() {
#if defined(__x86_64__)
  return MachineCodeReader().Read();
#else
  throw Error("coverage by line needs x86-64");
#endif
}

}  // namespace confute::internal
