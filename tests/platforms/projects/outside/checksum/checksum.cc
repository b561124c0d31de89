#include "checksum.h"

#include <cstdlib>

// Only a fuzzer that sees into this file can match the prefix, one character after another.
char Checksum(const std::string& text, int seed) {
  const volatile char* at = text.c_str();
  if (at[0] == 'B' && at[1] == 'u' && at[2] == 'g' && at[3] == '#' && at[4] == '7') {
    std::abort();  // [bug]
  }
  for (const char c : text) seed ^= c;
  return static_cast<char>(seed);
}
