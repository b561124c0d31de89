// Properties whose regression drafts are pasted at the end of a copy of this file. The environment
// variable FIXED stands for the fix, which saves a second compilation.

#include <confute/confute.h>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace gen = confute::gen;

void FailIf(bool condition) { CONFUTE_CHECK(!condition || std::getenv("FIXED") != nullptr); }

CONFUTE_PROPERTY(Integers, (int low, uint64_t high, int8_t small, char letter, bool flag)) {
  FailIf(low < -2'000'000'000 && high > UINT32_MAX && small < 0 && letter == '\'' && flag);
}

CONFUTE_PROPERTY(Floats, (double negative, float fraction)) {
  FailIf(negative < -1e100 && fraction > 0 && fraction < 1e-20);
}

// The digit must not become part of the escape before it.
CONFUTE_PROPERTY(Strings, (const std::string& text, const std::vector<uint8_t>& bytes)) {
  FailIf(text.size() == 3 && text[0] == '"' && text[1] < ' ' && text[1] > '\r' && !bytes.empty());
}

CONFUTE_PROPERTY(Containers, (const std::vector<std::vector<int>>& rows,
                              const std::vector<std::vector<std::string>>& empty_row,
                              const std::map<std::string, int>& counts)) {
  FailIf(rows.size() == 1 && rows[0].size() == 1 && empty_row.size() == 1 && counts.size() >= 2);
}

struct Address {
  std::string host;
  std::optional<uint16_t> port;
};

CONFUTE_PROPERTY(Composites,
                 (const Address& address, std::tuple<int, bool> pair, std::optional<int> none)) {
  FailIf(address.port.has_value() && std::get<1>(pair) && !none);
}

namespace shop {
struct Item {
  enum class Kind : uint8_t { kBook, kFood };
  Kind kind;
};
}  // namespace shop

CONFUTE_PROPERTY(Enums, (const std::vector<shop::Item>& items)) {
  FailIf(items.size() == 2 && items[1].kind == shop::Item::Kind::kFood);
}

// The values of the rest would not come back the same from their printed form.

CONFUTE_PROPERTY(Extremes, (int64_t low, double nan, const std::string& text)) {
  FailIf(low == INT64_MIN && std::isnan(nan) && text.find('\0') != std::string::npos);
}

CONFUTE_PROPERTY(Variants, (std::variant<int, int64_t> either)) { FailIf(either.index() == 1); }

class Opaque {
 public:
  static Opaque Draw(confute::Source& s) { return Opaque(s.Draw(gen::Integers(0, 100))); }
  int value() const { return value_; }

 private:
  explicit Opaque(int value) : value_(value) {}
  int value_;
};

CONFUTE_PROPERTY(Unprintable, (Opaque opaque), With<"opaque">(Opaque::Draw)) {
  FailIf(opaque.value() >= 7);
}

CONFUTE_PROPERTY(DrawsInBody, (confute::Source & s)) {
  const int lo = s.Draw("lo", gen::Integers(0, 100));
  FailIf(lo >= 3 && s.Draw("hi", gen::Integers(lo, 200)) > lo);
}
