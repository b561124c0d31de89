#include "engine/coverage/line_coverage.h"

#include <algorithm>

#include "engine/coverage/breakpoints.h"
#include "engine/process/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::vector<uintptr_t> PlacesToWatch(const ProgramMap& map) {
  std::vector<uintptr_t> addresses;
  addresses.reserve(map.rows.size() + map.code.blocks.size());
  for (const ProgramMap::Row& row : map.rows) addresses.push_back(row.address);
  for (const MachineCode::Block& block : map.code.blocks) {
    addresses.push_back(block.begin);
    if (block.successors.size() > 1) addresses.push_back(block.last);
  }
  return addresses;
}

// The compiler moves an instruction that both ways of a branch start with to before the branch, and
// leaves it the line of one of them.
bool MayBeHoisted(const ProgramMap& map, const MachineCode::Block& block,
                  const ProgramMap::Row& row) {
  return block.successors.size() > 1 && row.address > block.last_effect &&
         row.lines != map.RowAt(block.last)->lines;
}

}  // namespace

size_t LineCoverage::CountReached() const {
  return std::count(lines.begin(), lines.end(), State::kReached);
}

size_t LineCoverage::CountMeasured() const {
  return lines.size() - std::count(lines.begin(), lines.end(), State::kLeftOut);
}

LineCoverage MeasureLines(const ProgramMap& map, const Property& property,
                          std::vector<CorpusInput>& corpus, const DiagnosisOptions& options) {
  using State = LineCoverage::State;
  BreakpointRunner runner(property, options.memory, PlacesToWatch(map));
  LineCoverage coverage;
  for (CorpusInput& entry : corpus) {
    options.on_status(
        Format("measuring coverage: {} of {}", coverage.inputs, Count(corpus.size(), "input")),
        false);
    const Outcome outcome = runner.Run(entry.input, {.time_limit = options.time_limit});
    ThrowIfMisuse(outcome);
    if (IsInterrupted()) throw Error("interrupted");
    entry.is_slow = outcome.failed() && IsSlowToFail(outcome.failure);
    ++coverage.inputs;
    coverage.failing_inputs += outcome.failed() ? 1 : 0;
  }

  coverage.lines.resize(map.lines.size());
  coverage.functions.resize(map.functions.size());
  for (const MachineCode::Block& block : map.code.blocks) {
    coverage.is_entered.push_back(runner.WasHit(block.begin));
    coverage.is_completed.push_back(runner.WasHit(block.last));
    const MachineCode::Function& function = map.code.functions[block.function];
    if (function.has_run && !coverage.is_entered[function.first]) continue;
    for (const ProgramMap::Row& row : map.RowsOf(block)) {
      if (MayBeHoisted(map, block, row)) continue;
      const State state = runner.WasHit(row.address) ? State::kReached : State::kUnreached;
      for (const LineId line : row.lines)
        coverage.lines[line] = std::max(coverage.lines[line], state);
      for (const uint32_t id : row.functions)
        coverage.functions[id] = std::max(coverage.functions[id], state);
    }
  }
  return coverage;
}

}  // namespace confute::internal
