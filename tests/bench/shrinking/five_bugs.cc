// A small interpreter with five memory errors, for a folder of many different crashes.

#include <confute/confute.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

namespace {

struct Instruction {
  uint8_t code;
  uint8_t operand;
};

constexpr size_t kCells = 200;

class Machine {
 public:
  void Run(Instruction instruction) {
    const uint8_t operand = instruction.operand;
    switch (instruction.code % 8) {
      case 0:
        accumulator_ = cells_[operand];
        break;
      case 1:
        cells_[operand] = accumulator_;
        break;
      case 2:
        std::memset(cells_.get(), 0, operand);
        break;
      case 3: {
        const uint8_t* const old = cells_.get();
        if (operand > kCells) cells_ = std::make_unique<uint8_t[]>(kCells);
        accumulator_ = *old;
        break;
      }
      case 4: {
        auto* const copy = static_cast<volatile uint8_t*>(std::calloc(kCells, 1));
        std::free(const_cast<uint8_t*>(copy));
        if (operand > kCells) accumulator_ = *copy;
        break;
      }
      default:
        accumulator_ = accumulator_ + operand;
    }
  }

 private:
  std::unique_ptr<uint8_t[]> cells_ = std::make_unique<uint8_t[]>(kCells);
  volatile uint8_t accumulator_ = 0;
};

}  // namespace

CONFUTE_PROPERTY(Interprets, (const std::vector<Instruction>& program)) {
  Machine machine;
  for (const Instruction instruction : program) machine.Run(instruction);
}
