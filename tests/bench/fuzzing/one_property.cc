// A small file of the usual kind, whose build is timed.

#include <confute/confute.h>

#include <string>
#include <vector>

namespace gen = confute::gen;

CONFUTE_PROPERTY(Fits, (const std::string& text, const std::vector<int>& items, int level),
                 With<"level">(gen::Integers(0, 9))) {
  CONFUTE_CHECK_EQ(text.empty(), items.empty()) << "at level " << level;
}
