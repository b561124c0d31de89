#include <confute/confute.h>

#include <string>

#include "codec.h"

CONFUTE_PROPERTY(AddsOneByte, (const std::string& text)) {
  CONFUTE_CHECK_EQ(Encode(text).size(), text.size() + 1);
}
