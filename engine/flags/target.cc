#include "engine/flags/target.h"

#include <unistd.h>

#include <algorithm>

#include "engine/run/registry.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/random.h"
#include "engine/support/spelling.h"

namespace confute::internal {
namespace {

constexpr std::string_view kLimitFlags[] = {"timeout", "rss_limit_mb", "malloc_limit_mb",
                                            "detect_leaks"};

const Property* FindProperty(std::string_view name) {
  const Property* found = nullptr;
  for (const Property& property : Properties()) {
    if (property.name != name) continue;
    if (found != nullptr) {
      throw Error(Format("two properties are named {}, at {}:{} and {}:{}", name, found->file,
                         found->line, property.file, property.line));
    }
    found = &property;
  }
  return found;
}

// The file name for a property Parses is "Parses", or ends in "_Parses", "-Parses" or ".Parses".
const Property* FindByFileName(std::string_view file) {
  for (size_t start = 0; start < file.size();
       start = std::min(file.find_first_of("_-.", start), file.size()) + 1) {
    if (const Property* property = FindProperty(file.substr(start))) return property;
  }
  return nullptr;
}

Property ChooseProperty(const Flags& flags) {
  if (Properties().empty()) throw Error("this program has no CONFUTE_PROPERTY");
  if (flags.property.empty() && Properties().size() == 1) return Properties().front();
  const Property* property = flags.property.empty() ? FindByFileName(BaseName(flags.program))
                                                    : FindProperty(flags.property);
  if (property != nullptr) return *property;

  std::vector<std::string_view> names;
  std::string list;
  for (const Property& known : Properties()) {
    names.emplace_back(known.name);
    list += Format("\n    {}", known.name);
  }
  if (flags.property.empty()) throw Error("choose a property with --property=NAME:" + list);
  const std::string_view meant = NearestName(flags.property, names);
  throw Error(Format("no property is named {}; {}", flags.property,
                     meant.empty() ? "there are:" + list : Format("did you mean {}?", meant)));
}

}  // namespace

bool LeavesPropertyOpen(const Flags& flags) {
  return flags.property.empty() && Properties().size() > 1 &&
         FindByFileName(BaseName(flags.program)) == nullptr;
}

Target ChooseTarget(Flags flags) {
  const Property property = ChooseProperty(flags);
  return {std::move(flags), property};
}

std::vector<std::string> Target::LimitFlags() const {
  std::vector<std::string> words;
  for (const std::string_view name : kLimitFlags) {
    if (const auto value = flags.EngineFlag(name)) words.push_back(Format("-{}={}", name, *value));
  }
  // A harness's flags with one dash cannot be told from libFuzzer's, so they are left out.
  for (const std::string& flag : harness_flags) {
    if (flag == kLastFlag) break;
    if (flag.starts_with("--")) words.push_back(flag);
  }
  return words;
}

std::string Target::Command() const {
  std::string command = ForShell(flags.program);
  if (Properties().size() > 1) command += Format(" --property={}", property.name);
  for (const std::string& word : LimitFlags()) command += " " + ForShell(word);
  return command;
}

DiagnosisOptions Target::Options() const {
  DiagnosisOptions options;
  const auto positive = [&](std::string_view name, int64_t fallback) {
    return std::clamp<int64_t>(flags.EngineNumber(name).value_or(fallback), 0, INT32_MAX);
  };
  options.seed = static_cast<uint64_t>(flags.EngineNumber("seed").value_or(0));
  // As for libFuzzer, zero asks for a new seed, and for no limit.
  if (options.seed == 0) {
    const auto now = static_cast<uint64_t>(Clock::now().time_since_epoch().count());
    options.seed = 1 + Mix(Combine(now, getpid())) % INT32_MAX;  // Short enough to type.
  }
  if (flags.EngineFlag("timeout")) {
    const int64_t seconds = positive("timeout", 0);
    options.time_limit = std::chrono::seconds(seconds == 0 ? INT32_MAX / 16 : seconds);
  }
  const int64_t resident_mb =
      positive("rss_limit_mb", static_cast<int64_t>(options.memory.resident_mb));
  const int64_t allocation_mb = positive("malloc_limit_mb", 0);
  options.memory = {static_cast<size_t>(resident_mb),
                    static_cast<size_t>(allocation_mb == 0 ? resident_mb : allocation_mb)};
  options.check_leaks = positive("detect_leaks", 1) != 0;
  options.shrink_time = flags.shrink_time;
  options.jobs = flags.jobs.value_or(1);
  options.out_folder = flags.out.value_or(".");
  options.document_extension = samples.Extension();
  return options;
}

}  // namespace confute::internal
