// Draws programs. A step is one element of a list, and chooses among all the commands, enabled or
// not, so that it keeps its meaning when another step is deleted. A step that cannot run is left
// out of the program, but stays in the case until the shrinker deletes it.
//
// The switches of a call lie within its element, and so are moved and deleted with it.

#include <confute/internal/feedback.h>
#include <confute/internal/machine.h>
#include <confute/internal/program_layout.h>

#include <algorithm>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "engine/support/format.h"
#include "gens/machines/interleavings.h"
#include "gens/machines/result_pool.h"

namespace confute::internal {
namespace {

constexpr uint32_t kThreadsType = HashName("confute::Threads");

constexpr size_t kMaxSwitchesInCall = 3;
constexpr size_t kMaxPoint = 65535;

class ProgramDrawer {
 public:
  ProgramDrawer(Source& source, const CommandSet& commands)
      : source_(source),
        chooser_(ChooserOf(source)),
        commands_(commands),
        tallies_(TalliesOf(commands.Names())),
        pools_(source) {}

  AnyCommands DrawSteps(Label name, size_t max_steps, AnyModel& model) {
    AnyCommands steps;
    DrawList(name, kStepsType, {0, max_steps}, [&] {
      DrawStep(model, steps);
      return !model.IsFinal();
    });
    return steps;
  }

  DrawnProgram DrawParallel(AnyModel& model, const gen::ParallelOptions& options) {
    DrawnProgram program;
    program.prefix = DrawSteps(ConstantLabel("prefix"), options.max_prefix, model);
    has_threads_ = true;
    if (commands_.HasPreconditions()) interleavings_.emplace(model);
    DrawList(ConstantLabel("threads"), kThreadsType, {2, options.max_threads}, [&] {
      DrawThread(*model.Copy(), options, program);
      return true;
    });
    for (Switch& entry : program.schedule) {
      const auto others = static_cast<uint32_t>(program.threads.size() - 1);
      entry.next = (entry.thread + 1 + entry.next % others) % (others + 1);
    }

    pools_.SetThread(kMainThread);
    if (interleavings_ && !interleavings_->Join()) {
      chooser_.Reject("the model says that the threads could block for ever");
      return program;
    }
    const std::unique_ptr<AnyModel> joined = ModelAfterThreads(model, program);
    program.suffix = DrawSteps(ConstantLabel("suffix"), options.max_suffix, *joined);
    return program;
  }

 private:
  std::unique_ptr<AnyModel> ModelAfterThreads(const AnyModel& before,
                                              const DrawnProgram& program) const {
    if (interleavings_) return interleavings_->final_state().Copy();
    std::unique_ptr<AnyModel> model = before.Copy();
    for (const AnyCommands& calls : program.threads) {
      for (const auto& call : calls) call->Apply(*model);
    }
    return model;
  }

  // `draw_element` returns whether there may be more.
  void DrawList(Label name, uint32_t type, SizeRange size, absl::FunctionRef<bool()> draw_element) {
    const Chooser::Mark mark = chooser_.GetMark();
    ListCursor cursor(chooser_, {name.id(), type}, size);
    if (chooser_.describing()) chooser_.Describe(mark, {name.name(), kLoopType, ""});
    while (cursor.Next()) {
      if (!draw_element()) cursor.AllowNoMore();
    }
  }

  // `model` holds the effects of this thread's calls only, so that editing another thread does not
  // change what this one draws.
  void DrawThread(AnyModel& model, const gen::ParallelOptions& options, DrawnProgram& program) {
    const auto thread = static_cast<uint32_t>(program.threads.size());
    AnyCommands& calls = program.threads.emplace_back();
    pools_.SetThread(thread);
    if (interleavings_) interleavings_->StartThread();
    DrawList({}, kStepsType, {0, options.max_calls}, [&] {
      const auto call = static_cast<uint32_t>(calls.size());
      DrawStep(model, calls);
      const size_t room = options.max_switches - program.schedule.size();
      DrawList(ConstantLabel("switches"), kSwitchesType, {0, std::min(room, kMaxSwitchesInCall)},
               [&] {
                 const Switch entry = DrawSwitch(thread, call, options);
                 if (call < calls.size()) program.schedule.push_back(entry);
                 return true;
               });
      return true;
    });
  }

  // The result's `next` is an offset among the other threads, starting after this one. DrawParallel
  // turns it into a thread's number.
  Switch DrawSwitch(uint32_t thread, uint32_t call, const gen::ParallelOptions& options) {
    const uint64_t point = chooser_.Unsigned({HashName("point"), kPointType}, 0, options.max_point);
    const uint64_t next = chooser_.Unsigned({HashName("next"), 0}, 0, options.max_threads - 2);
    return {thread, call, static_cast<uint32_t>(point), static_cast<uint32_t>(next)};
  }

  bool TryAdmit(const AnyCommand& command, const AnyModel& model) {
    if (!pools_.IsStepPossible() || !command.IsEnabled(model)) return false;
    // The main thread must not block, since no other thread runs that could wake it.
    if (pools_.thread() == kMainThread &&
        (interleavings_ ? interleavings_->CouldBlockAtEnd(command) : command.Blocks(model))) {
      return false;
    }
    return !interleavings_ || interleavings_->TryAppend(command);
  }

  void DrawStep(AnyModel& model, AnyCommands& steps) {
    absl::InlinedVector<uint32_t, 32> weights(commands_.Names().size(), 1);
    const bool is_weighted =
        commands_.Weigh(model, weights) && *std::max_element(weights.begin(), weights.end()) > 0;
    const Chooser::Mark mark = chooser_.GetMark();
    const size_t index =
        chooser_.OpenAlternative({0, kCommandType}, weights.size(), /*site=*/0,
                                 is_weighted ? RegisterWeights(weights.data(), weights.size()) : 0);
    pools_.BeginStep();
    std::unique_ptr<AnyCommand> command;
    {
      const SpanCloser closer(chooser_);
      // A command of weight 0 is not drawn, since its generator may have nothing to choose from.
      if (weights[index] > 0) command = commands_.Draw(index, source_, model);
    }
    if (command == nullptr || !TryAdmit(*command, model)) {
      ++tallies_[index].skips;
      chooser_.NoteRepeat();
      return;
    }
    if (chooser_.describing()) {
      Printer printer;
      command->Print(printer);
      chooser_.Describe(mark, {"", commands_.Names()[index], printer.text()});
    }
    // After the prefix, whether a command throws may depend on the schedule.
    pools_.CommitStep(/*makes_results=*/has_threads_ ? !command->MayThrow()
                                                     : !command->ShouldThrow(model));
    if (!command->Blocks(model)) command->Apply(model);
    steps.push_back(std::move(command));
  }

  Source& source_;
  Chooser& chooser_;
  const CommandSet& commands_;
  std::span<CommandTally> tallies_;
  ResultPool pools_;
  std::optional<Interleavings> interleavings_;
  bool has_threads_ = false;
};

}  // namespace

uint8_t DrawRef(Source& source, Tag tag, uint32_t type, RefUse use) {
  ResultPool* const pools = StateOf(source).pools;
  if (pools == nullptr)
    ReportMisuse("New, Ref and Consumed can be drawn only in a machine's command");
  return pools->Draw(ChooserOf(source), tag, type, use);
}

void CheckOptions(const gen::ParallelOptions& options) {
  if (options.max_threads < 2 || options.max_threads > kMaxThreads) {
    ReportMisuse(Format("gen::ParallelPrograms: max_threads is {}, and must be from 2 to {}",
                        options.max_threads, kMaxThreads));
  }
  if (options.max_point > kMaxPoint) {
    ReportMisuse(Format("gen::ParallelPrograms: max_point is {}, and must be at most {}",
                        options.max_point, kMaxPoint));
  }
}

AnyCommands DrawSequential(Source& source, const CommandSet& commands, AnyModel& model,
                           const gen::SequentialOptions& options) {
  return ProgramDrawer(source, commands)
      .DrawSteps(ConstantLabel("steps"), options.max_steps, model);
}

DrawnProgram DrawParallel(Source& source, const CommandSet& commands, AnyModel& model,
                          const gen::ParallelOptions& options) {
  return ProgramDrawer(source, commands).DrawParallel(model, options);
}

}  // namespace confute::internal
