// Programs for a stack machine, made in two stages so that none underflows or divides by zero.
// They test an optimizer, which has a bug.
//
//   ./run example stack_machine --hunt

#include <confute/stages.h>

#include <cstdint>
#include <utility>
#include <vector>

namespace gen = confute::gen;
using namespace confute::script;  // NOLINT(google-build-using-namespace): made for this.

enum class Op : uint8_t { kAdd, kSubtract, kDivide, kSwap, kDuplicate };
using Code = std::vector<Op>;
using Stack = std::vector<int>;

void Execute(Op op, Stack& stack) {
  const int top = stack.back();
  if (op == Op::kDuplicate) return stack.push_back(top);
  int& under = stack[stack.size() - 2];
  if (op == Op::kSwap) return std::swap(under, stack.back());
  under = op == Op::kAdd ? under + top : op == Op::kSubtract ? under - top : under / top;
  stack.pop_back();
}

// The code under test. It drops swaps that it takes to be needless.
Code Optimize(const Code& code) {
  Code shorter;
  for (const Op op : code) {
    const bool follows_swap = !shorter.empty() && shorter.back() == Op::kSwap;
    if (follows_swap && (op == Op::kAdd || op == Op::kSubtract || op == Op::kSwap))
      shorter.pop_back();
    if (!follows_swap || op != Op::kSwap) shorter.push_back(op);
  }
  return shorter;
}

// The first stage lays out the operands.
struct Push {
  int value = 0;

  void Fill(confute::FreeFields& free, const Stack& /*stack*/) {
    free.Draw(value, gen::Integers(-9, 9));
  }
  void Apply(Stack& stack) const { stack.push_back(value); }
};

// The second writes the code, and runs it as it goes.
struct Program {
  Stack operands;
  Code code;
  Stack result;
};

struct Emit {
  Op op = Op::kAdd;

  confute::Validity Precondition(const Program& program) const {
    if (program.result.size() < (op == Op::kDuplicate ? 1 : 2))
      return confute::Invalid("the stack would underflow");
    return op != Op::kDivide || program.result.back() != 0;
  }
  void Apply(Program& program) const {
    program.code.push_back(op);
    Execute(op, program.result);
  }
};

confute::Pipeline<Program> Programs() {
  return confute::Pipeline(Stack())
      .Then("operands", confute::Events<Stack, Push>(), Repeat(1, 4, Free<Push>()), {.sample = 5})
      .Convert([](const Stack& operands) {
        return Program{operands, {}, operands};
      })
      .Then("code", confute::Events<Program, Emit>(), Repeat(0, 5, Free<Emit>()));
}

CONFUTE_PROPERTY(OptimizingKeepsTheResult, (const Program& program), With<"program">(Programs())) {
  Stack stack = program.operands;
  for (const Op op : Optimize(program.code)) Execute(op, stack);
  CONFUTE_CHECK_EQ(stack, program.result);
}
