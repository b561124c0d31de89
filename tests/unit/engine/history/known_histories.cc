#include "tests/unit/engine/history/known_histories.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string_view>

namespace confute::known {
namespace {

struct Operation {
  std::string name;
  std::string key;
  std::string value;
};

// One line of a file.
struct Event {
  uint64_t process = 0;
  std::string type;
  Operation operation;
};

struct Register {
  enum class Kind : uint8_t { kRead, kWrite, kCompareAndSet };
  struct Input {
    Kind kind = Kind::kRead;
    int expected = 0;
    int value = 0;
  };
  using State = std::optional<int>;
  using Output = std::optional<int>;  // What was read, or whether the value was set.

  static Output Step(State& state, const Input& input) {
    if (input.kind == Kind::kRead) return state;
    if (input.kind == Kind::kCompareAndSet && state != input.expected) return 0;
    state = input.value;
    return 1;
  }

  // INFO  jepsen.util - 2	:invoke	:cas	[1 4]
  static Event Parse(const std::string& line) {
    Event event;
    std::istringstream words(line.substr(line.find(" - ") + 3));
    words >> event.process >> event.type >> event.operation.name >> std::ws;
    std::getline(words, event.operation.value);
    return event;
  }

  static Input InputOf(const Operation& operation) {
    const auto& [name, key, value] = operation;
    if (name == ":read") return {};
    if (name == ":write") return {.kind = Kind::kWrite, .value = std::stoi(value)};
    return {Kind::kCompareAndSet, std::stoi(value.substr(1)),
            std::stoi(value.substr(value.find(' ')))};
  }

  static Output OutputOf(const Event& event) {
    const auto& [name, key, value] = event.operation;
    if (name != ":read") return event.type == ":ok" ? 1 : 0;
    return value.starts_with("nil") ? Output() : std::stoi(value);
  }
};

struct KeyValueStore {
  using State = std::string;
  using Input = Operation;
  using Output = std::string;

  static const std::string& Key(const Input& input) { return input.key; }

  static std::string_view Step(State& state, const Input& input) {
    if (input.name == ":get") return state;
    if (input.name == ":put") state.clear();
    state += input.value;
    return "";
  }

  // {:process 9, :type :invoke, :f :append, :key "0", :value "x 9 0 y"}
  static Event Parse(const std::string& line) {
    const auto field = [&](std::string_view name) {
      const size_t at = line.find(name) + name.size();
      if (line.at(at) == '"') return line.substr(at + 1, line.find('"', at + 1) - at - 1);
      return line.substr(at, line.find_first_of(",}", at) - at);
    };
    return {std::stoull(field(":process ")),
            field(":type "),
            {field(":f "), field(":key "), field(":value ")}};
  }

  static Input InputOf(const Operation& operation) { return operation; }

  static Output OutputOf(const Event& event) {
    return event.operation.name == ":get" ? event.operation.value : "";
  }
};

// A line's number is its time.
template <class Model>
History<Model> ReadHistory(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  History<Model> history;
  std::map<uint64_t, size_t> open_calls;
  std::string line;
  for (uint64_t time = 1; std::getline(file, line); ++time) {
    if (line.empty()) continue;
    const Event event = Model::Parse(line);
    if (event.type == ":invoke") {
      open_calls[event.process] = history.size();
      history.push_back(
          {.thread = event.process, .start = time, .input = Model::InputOf(event.operation)});
    } else if (!event.operation.value.starts_with(":timed-out")) {
      RecordedCall<Model>& call = history[open_calls.at(event.process)];
      call.end = time;
      call.output = Model::OutputOf(event);
    }
  }
  return history;
}

template <class Model>
bool IsSound(const History<Model>& history, const std::vector<size_t>& order) {
  std::map<std::string, typename Model::State> states;
  std::vector<bool> is_placed(history.size());
  uint64_t latest_start = 0;
  for (const size_t index : order) {
    const RecordedCall<Model>& call = history[index];
    if (is_placed[index] || call.end < latest_start) return false;
    is_placed[index] = true;
    latest_start = std::max(latest_start, call.start);
    std::string key;
    if constexpr (internal::HasKey<Model>) key = Model::Key(call.input);
    const bool agrees = Model::Step(states[key], call.input) == call.output;
    if (!agrees && call.end != kNoResponse) return false;
  }
  for (size_t index = 0; index < history.size(); ++index) {
    if (!is_placed[index] && history[index].end != kNoResponse) return false;
  }
  return true;
}

template <class Model>
CheckedHistory CheckFile(const std::filesystem::path& path) {
  const History<Model> history = ReadHistory<Model>(path);
  HistoryResult result = CheckHistory(Model(), history);
  const bool is_order_sound = result && IsSound(history, result.order);
  return {history.size(), std::move(result), is_order_sound};
}

}  // namespace

std::vector<KnownHistory> ListKnownHistories(const std::filesystem::path& folder) {
  std::vector<KnownHistory> histories;
  std::ifstream file(folder / "verdicts.tsv");
  for (std::string name, verdict; file >> name >> verdict;) {
    histories.push_back(
        {name, verdict == "linearizable" ? HistoryVerdict::kLegal : HistoryVerdict::kIllegal});
  }
  return histories;
}

CheckedHistory CheckKnownHistory(const std::filesystem::path& folder, const KnownHistory& known) {
  const std::filesystem::path path = folder / known.name;
  return known.name.starts_with("kv/") ? CheckFile<KeyValueStore>(path) : CheckFile<Register>(path);
}

}  // namespace confute::known
