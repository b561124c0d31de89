#include "engine/support/flag_parser.h"

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/format.h"
#include "engine/support/spelling.h"

namespace confute::internal {

void FlagValue::Refuse(std::string_view wanted) const {
  throw Error(Format("--{} needs {}, not \"{}\"", flag, wanted, text));
}

uint64_t FlagValue::Whole(uint64_t min, uint64_t max) const {
  uint64_t number = 0;
  if (!absl::SimpleAtoi(text, &number) || number < min || number > max)
    Refuse(Format("a whole number from {} to {}", min, max));
  return number;
}

double FlagValue::Real(double min, double max, std::string_view wanted) const {
  double number = 0;
  if (!absl::SimpleAtod(text, &number) || !(number >= min && number <= max)) Refuse(wanted);
  return number;
}

Duration FlagValue::Seconds(double min, double max, std::string_view wanted) const {
  return std::chrono::round<Duration>(std::chrono::duration<double>(Real(min, max, wanted)));
}

bool FlagParser::Take(std::span<const std::string_view>& words) const {
  const std::string_view word = words.front();
  const FlagSpec* const spec = Find(NameIn(word));
  if (spec == nullptr) return false;
  words = words.subspan(1);
  const bool is_lenient = syntax_ == FlagSyntax::kLenient;
  const bool takes_value = !spec->placeholder.empty();
  FlagValue value = {spec->name, ""};
  if (const size_t equals = word.find('='); equals != std::string_view::npos) {
    if (!takes_value) throw Error(Format("--{} takes no value", spec->name));
    value.text = word.substr(equals + 1);
  } else if (is_lenient && takes_value && !words.empty()) {
    if (!words.front().starts_with("--")) {
      value.text = words.front();
      words = words.subspan(1);
    } else if (spec->may_be_empty && Find(NameIn(words.front())) == nullptr) {
      throw Error(Format("a value that starts with -- needs an equals sign: --{}={}", spec->name,
                         ForShell(words.front())));
    }
  }
  if (takes_value && value.text.empty() && !spec->may_be_empty) {
    throw Error(Format("--{} needs a value{} {}", spec->name, is_lenient ? ":" : ", written as",
                       Usage(*spec)));
  }
  spec->set(value);
  return true;
}

const FlagSpec* FlagParser::Find(std::string_view name) const {
  const auto spec =
      absl::c_find_if(specs_, [&](const FlagSpec& known) { return known.name == name; });
  return spec == specs_.end() ? nullptr : &*spec;
}

const FlagSpec* FlagParser::FindSimilar(std::string_view name) const {
  std::vector<std::string_view> names;
  names.reserve(specs_.size());
  for (const FlagSpec& spec : specs_) names.push_back(spec.name);
  return Find(NearestName(name, names));
}

std::string FlagParser::NameIn(std::string_view word) const {
  if (word == "-h") return "help";
  const bool is_lenient = syntax_ == FlagSyntax::kLenient;
  if (!word.starts_with(is_lenient ? "-" : "--")) return "";
  std::string name(word.substr(0, word.find('=')).substr(word.starts_with("--") ? 2 : 1));
  if (is_lenient) absl::c_replace(name, '_', '-');
  return name;
}

std::string FlagParser::Usage(const FlagSpec& spec) const {
  if (spec.placeholder.empty()) return Format("--{}", spec.name);
  return Format("--{}{}{}", spec.name, syntax_ == FlagSyntax::kStrict ? '=' : ' ',
                spec.placeholder);
}

std::string FlagParser::Help(size_t width) const {
  std::string text;
  for (const FlagSpec& spec : specs_) {
    if (!spec.help.empty()) text += Format("  {:<{}} {}\n", Usage(spec), width, spec.help);
  }
  return text;
}

}  // namespace confute::internal
