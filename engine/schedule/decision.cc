#include "engine/schedule/decision.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

bool TakeCount(std::string_view& word, uint32_t& count) {
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), count);
  word.remove_prefix(end - word.data());
  return error == std::errc();
}

bool TakeSign(std::string_view& word, char sign) {
  if (word.empty() || word.front() != sign) return false;
  word.remove_prefix(1);
  return true;
}

std::optional<Switch> ReadProgramSwitch(std::string_view word) {
  Switch entry;
  for (uint32_t* field : {&entry.thread, &entry.call, &entry.point, &entry.next}) {
    if (!TakeSign(word, '/') || !TakeCount(word, *field)) return std::nullopt;
  }
  return entry;
}

std::optional<Decision> ReadDecision(std::string_view word) {
  using Topic = Decision::Topic;
  ThreadPosition at;
  if (!TakeCount(word, at.thread) || !TakeSign(word, '.') || !TakeCount(word, at.point) ||
      (TakeSign(word, '+') && !TakeCount(word, at.offset))) {
    return std::nullopt;
  }
  for (const Topic topic : {Topic::kNextThread, Topic::kStore, Topic::kSpurious, Topic::kWaiter}) {
    if (uint32_t value = 0; TakeSign(word, static_cast<char>(topic)) && TakeCount(word, value))
      return Decision{at, topic, value, ReadProgramSwitch(word)};
  }
  return std::nullopt;
}

ScheduleSeed ReadSeed(std::string_view word) {
  uint32_t first_step = 0;
  std::string_view letters = word;
  if (TakeCount(letters, first_step) && TakeSign(letters, '~')) return {first_step, letters};
  return {0, word};
}

}  // namespace

ScheduleWords ReadSchedule(std::string_view text) {
  ScheduleWords words;
  while (!text.empty()) {
    const std::string_view word(text.begin(), std::find(text.begin(), text.end(), ' '));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (const std::optional<Decision> decision = ReadDecision(word)) {
      words.decisions.push_back(*decision);
    } else if (!word.empty()) {
      words.seeds.push_back(ReadSeed(word));
    }
  }
  return words;
}

std::string WordOf(const Decision& decision) {
  const auto& [at, topic, value, entry] = decision;
  std::string word =
      Format("{}.{}{}{}{}", at.thread, at.point, at.offset == 0 ? "" : Format("+{}", at.offset),
             static_cast<char>(topic), value);
  if (entry) word += Format("/{}/{}/{}/{}", entry->thread, entry->call, entry->point, entry->next);
  return word;
}

std::string WriteSchedule(const ScheduleWords& words) {
  std::string text;
  for (const Decision& decision : words.decisions) text += WordOf(decision) + " ";
  for (const auto& [first_step, letters] : words.seeds)
    text += first_step == 0 ? Format("{} ", letters) : Format("{}~{} ", first_step, letters);
  if (!text.empty()) text.pop_back();
  return text;
}

}  // namespace confute::internal
