#include "door.h"

bool Opens(const std::string& word, int64_t code) {
  return word == "open sesame" && code == -1234567890123;
}
