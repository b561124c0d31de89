#include "engine/coverage/program_map.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>
#include <set>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "engine/coverage/llvm_tools.h"
#include "engine/failure/source_files.h"
#include "engine/failure/stack.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/program_image.h"

namespace confute::internal {
namespace {

constexpr uint32_t kNotTheUsers = UINT32_MAX;

// Headers that a package has installed are a library's.
bool IsOwnFile(std::string_view path) {
  constexpr std::string_view kInstalled[] = {"/usr/include/", "/usr/local/include/", "/usr/lib/"};
  return path != "??" && !IsSystemFile(path) &&
         absl::c_none_of(kInstalled,
                         [&](std::string_view folder) { return path.starts_with(folder); });
}

std::string NameOfFunction(const std::string& signature) {
  Frame frame;
  frame.function = signature;
  return frame.Name();
}

// Every way out of a scope runs the code of its closing brace, so that is no line of its own.
std::set<int> ClosingBracesOf(const std::string& file) {
  std::set<int> numbers;
  const std::vector<std::string> lines = ReadSource(file);
  for (size_t i = 0; i < lines.size(); ++i) {
    if (absl::StripAsciiWhitespace(lines[i]) == "}") numbers.insert(static_cast<int>(i + 1));
  }
  return numbers;
}

int TakeLastNumber(std::string_view& place) {
  const size_t colon = place.rfind(':');
  int number = 0;
  std::from_chars(place.data() + colon + 1, place.data() + place.size(), number);
  place = place.substr(0, colon);
  return number;
}

class ProgramMapper {
 public:
  ProgramMap Run() {
    map_.code = ReadMachineCode();
    const std::vector<uintptr_t> addresses = ReadRowAddresses();
    std::string questions;
    for (const uintptr_t address : addresses) questions += Format("{:#x}\n", address - bias_);
    // Each answer is a function and a place for each frame, and then an empty line.
    size_t index = 0;
    ProgramMap::Row row = {};
    std::optional<std::string> function;
    const auto read_line = [&](std::string_view line) {
      if (function) return AddFrame(*std::exchange(function, std::nullopt), line, row);
      if (!line.empty()) return static_cast<void>(function.emplace(line));
      row.address = addresses[std::min(index++, addresses.size() - 1)];
      if (!row.lines.empty()) map_.rows.push_back(row);
      row = {};
      has_line_ = true;
    };
    if (!addresses.empty()) RunLlvmTool("llvm-symbolizer", {}, questions, read_line, "--obj=");
    if (map_.rows.empty())
      throw Error("this program has no debug information for its own code; build it with -g");
    return std::move(map_);
  }

 private:
  std::vector<uintptr_t> ReadRowAddresses() const {
    std::vector<uintptr_t> addresses;
    RunLlvmTool("llvm-dwarfdump", {"--debug-line"}, "", [&](std::string_view line) {
      uintptr_t address = 0;
      if (!line.starts_with("0x") || line.find("end_sequence") != std::string_view::npos) return;
      std::from_chars(line.data() + 2, line.data() + line.size(), address, 16);
      if (map_.code.Find(address + bias_) != nullptr) addresses.push_back(address + bias_);
    });
    absl::c_sort(addresses);
    addresses.erase(std::unique(addresses.begin(), addresses.end()), addresses.end());
    return addresses;
  }

  uint32_t FileOf(std::string_view path) {
    const auto [known, is_new] = files_by_spelling_.try_emplace(std::string(path), kNotTheUsers);
    if (!is_new) return known->second;
    const std::string normal = std::filesystem::path(path).lexically_normal();
    if (!IsOwnFile(path) || !IsOwnFile(normal)) return kNotTheUsers;
    known->second = static_cast<uint32_t>(absl::c_find(map_.files, normal) - map_.files.begin());
    if (known->second == map_.files.size()) {
      map_.files.push_back(normal);
      closing_braces_.push_back(ClosingBracesOf(normal));
    }
    return known->second;
  }

  void AddFrame(const std::string& name, std::string_view place, ProgramMap::Row& row) {
    const int column = TakeLastNumber(place);
    const int number = TakeLastNumber(place);
    // Line 0 marks an instruction that was moved or merged, so its callers say nothing either.
    has_line_ &= number != 0;
    const uint32_t file = has_line_ ? FileOf(place) : kNotTheUsers;
    if (file == kNotTheUsers || closing_braces_[file].contains(number)) return;
    const auto [function, is_new_function] =
        functions_.try_emplace({file, name}, map_.functions.size());
    const auto [line, is_new_line] = lines_.try_emplace({file, number}, map_.lines.size());
    if (is_new_line) map_.lines.push_back({file, number, function->second});
    if (is_new_function) map_.functions.push_back({NameOfFunction(name), line->second});
    LineId& first = map_.functions[function->second].first_line;
    if (number < map_.lines[first].number) first = line->second;
    if (row.lines.empty()) row.column = column;
    row.lines.push_back(line->second);
    row.functions.push_back(function->second);
  }

  const uintptr_t bias_ = FindProgramImage().bias;
  ProgramMap map_;
  absl::flat_hash_map<std::string, uint32_t> files_by_spelling_;
  absl::flat_hash_map<std::pair<uint32_t, std::string>, uint32_t> functions_;
  absl::flat_hash_map<std::pair<uint32_t, int>, LineId> lines_;
  std::vector<std::set<int>> closing_braces_;  // For each file.
  bool has_line_ = true;
};

}  // namespace

std::span<const ProgramMap::Row> ProgramMap::RowsOf(const MachineCode::Block& block) const {
  const auto first = std::partition_point(
      rows.begin(), rows.end(), [&](const Row& row) { return row.address < block.begin; });
  return {first, std::partition_point(first, rows.end(),
                                      [&](const Row& row) { return row.address <= block.last; })};
}

const ProgramMap::Row* ProgramMap::RowAt(uintptr_t address) const {
  const auto after = std::partition_point(rows.begin(), rows.end(),
                                          [&](const Row& row) { return row.address <= address; });
  const MachineCode::Block* const block = code.Find(address);
  if (after == rows.begin() || block == nullptr) return nullptr;
  return after[-1].address >= code.blocks[code.functions[block->function].first].begin ? &after[-1]
                                                                                       : nullptr;
}

ProgramMap MapProgram() { return ProgramMapper().Run(); }

}  // namespace confute::internal
