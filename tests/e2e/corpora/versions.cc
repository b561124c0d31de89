// Properties that stand for versions of one harness, and others that export must get right.
#include <confute/confute.h>
#include <confute/gen/functions.h>
#include <confute/gen/regex.h>
#include <confute/loop.h>

#include <cstdlib>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace gen = confute::gen;
using confute::With;

namespace before {

enum class Color { kRed, kGreen, kBlue };
struct Shape {
  int32_t size;
  float scale;
  Color color;
  std::string gone;
};

CONFUTE_PROPERTY(Before, (const std::vector<Shape>& shapes, int level, const std::string& name),
                 With<"level">(gen::Integers(0, 9))) {
  CONFUTE_CHECK(shapes.empty() || shapes[0].color != Color::kGreen || level < 5 || name.empty());
}

}  // namespace before

namespace after {

enum class Color { kBlack, kBlue, kRed, kGreen };
struct Shape {
  Color color;
  bool added;
  std::optional<double> scale;
  int64_t size;
};

CONFUTE_PROPERTY(After,
                 (int odd, const std::string& name, const std::vector<Shape>& shapes, int level),
                 With<"odd">(gen::Filter(gen::Integers(0, 99), [](int n) { return n % 2 == 1; })),
                 With<"level">(gen::Integers(-1000, 1000))) {
  CONFUTE_CHECK(shapes.empty() || shapes[0].color != Color::kGreen || level < 5 || name.empty());
}

}  // namespace after

namespace {

std::vector<int> Unlabelled(confute::Source& s) {
  std::vector<int> numbers(s.Draw(gen::Integers(0, 3)));
  for (int& number : numbers) number = s.Draw(gen::Any<int>());
  return numbers;
}

using Table = std::map<char, std::variant<double, std::string>>;

CONFUTE_PROPERTY(Everything,
                 (const Table& table, int even, const std::string& word,
                  const std::vector<int>& numbers, const std::function<bool(int)>& accepts,
                  std::optional<std::optional<float>> maybe, confute::Source& s),
                 With<"even">(gen::Filter(gen::Any<int>(), [](int n) { return n % 2 == 0; })),
                 With<"word">(gen::Regex("(a|bc+)*[0-9]x?")), With<"numbers">(Unlabelled)) {
  for (confute::Loop loop(s, "steps", {.max_size = 4}); loop.Next();) {
    if (accepts(s.Draw("key", gen::Integers(0, 2)))) continue;
    if (s.Draw("exit", gen::Elements({"go on", "break", "crash"}))[0] == 'b') break;
    if (s() % 4 == 1) std::abort();
  }
  s.Draw("rest", gen::Rest());
}

CONFUTE_PROPERTY(Wide, (unsigned __int128 count, __int128 offset)) {
  CONFUTE_CHECK(count != ~static_cast<unsigned __int128>(0) || offset >= 0);
}

CONFUTE_PROPERTY(Hangs, (confute::Source & s)) {
  for (volatile int n = s.Draw("n", gen::Integers(0, 9)); n == 7;) {
  }
}

CONFUTE_PROPERTY(Branches, (const std::vector<uint8_t>& bytes, int n)) {
  [[maybe_unused]] static volatile int sink = 0;
  for (const uint8_t byte : bytes) {
    if (byte > 200) sink = 1;
    if (byte == 7) sink = 2;
  }
  if (n > 1000) sink = 3;
  CONFUTE_CHECK(n != -1);
}

CONFUTE_PROPERTY(Nests, (const std::string& text)) {
  int depth = 0;
  for (const char c : text) depth += c == '(' ? 1 : c == ')' && depth > 0 ? -1 : 0;
  confute::Classify(std::to_string(depth % 8));
  confute::Maximize(depth);
}

CONFUTE_PROPERTY(Doubles, (int n, confute::Source& /*s*/),
                 With<"n">(gen::Map(gen::Integers(0, 9), [](int n) { return 2 * n; }))) {
  CONFUTE_ASSUME(n != 8);
}

CONFUTE_PROPERTY(Markup, (const std::string& text)) {
  CONFUTE_CHECK(text.find("<script>") == std::string::npos) << "</pre><img src=x>&amp;" << text;
}

}  // namespace
