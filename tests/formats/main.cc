// Runs Confute's own commands with no fuzzing engine, which only clang has. With `digests`, it
// prints a hash of each entry's values on many more inputs than could be stored.

#include <cstdio>
#include <string>

#include "engine/support/sha1.h"
#include "tests/formats/catalog.h"
#include "tests/support/draw.h"

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv);

namespace confute::internal {
namespace {

// Small bytes keep lists going and choices in range, and the others are folded.
std::string InputNumbered(uint64_t number) {
  Random random(number);
  std::string input(random.UpTo(300), '\0');
  for (char& byte : input)
    byte = static_cast<char>(random.Below(4) < number % 5 ? random.Below(4) : random.Next());
  return input;
}

void PrintDigests() {
  for (const catalog::Entry& entry : catalog::Entries()) {
    std::string values;
    for (uint64_t number = 0; number < 400; ++number)
      values += FromBytes(entry.draw, InputNumbered(number)).value.value_or("rejected") + "\n";
    std::printf("%s %s\n", entry.name.c_str(), Sha1Hex(values).c_str());
  }
}

}  // namespace
}  // namespace confute::internal

int main(int argc, char** argv) {
  if (argc == 2 && std::string(argv[1]) == "digests") {
    confute::internal::PrintDigests();
    return 0;
  }
  // A command exits by itself.
  LLVMFuzzerInitialize(&argc, &argv);
  return 2;
}
