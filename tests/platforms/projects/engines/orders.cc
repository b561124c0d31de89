// A bug that an engine can reach with coverage and byte mutations alone, and one that it cannot.

#include <confute/confute.h>

#include <cstdint>
#include <string>
#include <vector>

volatile int stage = 0;

CONFUTE_PROPERTY(Stages, (const std::vector<uint8_t>& steps, [[maybe_unused]] int noise)) {
  if (steps.size() < 3 || steps[0] / 16 != 7) return;
  stage = 1;
  if (steps[1] / 16 != 3) return;
  stage = 2;
  CONFUTE_CHECK_LT(steps[2], 200);
}

CONFUTE_PROPERTY(Magic, (const std::string& word, int code),
                 With<"code">(confute::gen::Integers(1000, 1'000'000))) {
  CONFUTE_CHECK(word != "open sesame" || code != 777'777);
}

CONFUTE_PROPERTY(Holds, (uint8_t byte)) { CONFUTE_CHECK_LE(byte, 255); }
