#include <confute/confute.h>

#include "door.h"

CONFUTE_PROPERTY(StaysShut, (const std::string& word, int64_t code)) {
  CONFUTE_CHECK(!Opens(word, code));
}
