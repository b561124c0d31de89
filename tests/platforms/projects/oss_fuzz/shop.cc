#include <confute/confute.h>

int Total(int price, int count);

namespace gen = confute::gen;

CONFUTE_PROPERTY(Parses, (const std::string& text)) { CONFUTE_CHECK_NE(text, "refund"); }
CONFUTE_SEED(Parses, "typed seed");

CONFUTE_PROPERTY(Totals, (int price, int count)) { Total(price, count); }

// A file named shop_Totals would select this one.
CONFUTE_PROPERTY(shop_Totals, (const std::vector<uint8_t>& page),
                 With<"page">(gen::Bytes({.min_size = 6000, .max_size = 7000}))) {
  CONFUTE_CHECK_GE(page.size(), 6000U);
}
