#include "engine/features/bytes/dictionary.h"

#include "absl/algorithm/container.h"
#include "engine/features/bytes/tokens.h"
#include "engine/observe/coverage.h"
#include "engine/observe/edge_set.h"
#include "engine/support/attributes.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxWords = 20'000;
constexpr size_t kMaxWordBytes = 40;
constexpr size_t kMaxTableBytes = 4096;
// A table is taken to end after this many slots that point to no string.
constexpr size_t kMaxSlotsWithoutString = 8;

// These are unchecked because they also read ASan's redzones between globals.
template <class T>
CONFUTE_UNCHECKED T LoadUnchecked(uintptr_t address) {
  uint64_t value = 0;
  for (size_t i = sizeof(T); i-- > 0;)
    value = value << 8 | reinterpret_cast<const volatile uint8_t*>(address)[i];
  return static_cast<T>(value);
}

}  // namespace

bool Dictionary::IsReadable(uintptr_t address, size_t size) const {
  return absl::c_any_of(program_.segments, [&](const auto& segment) {
    const uintptr_t offset = address - program_.bias - segment.p_vaddr;
    return segment.p_type == PT_LOAD && (segment.p_flags & PF_R) != 0 &&
           offset < segment.p_filesz && size <= segment.p_filesz - offset;
  });
}

void Dictionary::Collect(std::span<const uint8_t> counters) {
  is_searched_.resize(counters.size());
  for (const uint32_t edge : ReachedEdges(counters)) {
    if (is_searched_[edge]) continue;
    is_searched_[edge] = true;
    const auto [begin, end] = CodeOfFunctionWithEntry(edge);
    const size_t count = words_.size();
    if (IsReadable(begin, end - begin)) SearchCode(begin, end);
    if (words_.size() > count) group_ends_.push_back(words_.size());
  }
}

// It does not decode instructions, since a wrong match seldom leads to a string.
void Dictionary::SearchCode([[maybe_unused]] uintptr_t begin, [[maybe_unused]] uintptr_t end) {
#ifdef __x86_64__
  for (uintptr_t at = begin; at + 6 <= end; ++at) {
    const auto opcode = LoadUnchecked<uint8_t>(at);
    if (opcode == 0x8D && (LoadUnchecked<uint8_t>(at + 1) & 0xC7) == 0x05) {
      AddStringOrTable(at + 6 + LoadUnchecked<int32_t>(at + 2));  // lea reg, [rip + offset]
    } else if ((opcode & 0xF8) == 0xB8) {
      AddStringOrTable(LoadUnchecked<uint32_t>(at + 1));  // mov reg, address
    }
  }
#endif
}

void Dictionary::AddStringOrTable(uintptr_t address) {
  if (!IsReadable(address, 1) || !known_.insert(address).second) return;
  if (address % sizeof(uintptr_t) == 0) {
    bool is_table = false;
    size_t misses = 0;
    for (uintptr_t slot = address;
         slot < address + kMaxTableBytes && IsReadable(slot, sizeof(slot)) &&
         misses < kMaxSlotsWithoutString;
         slot += sizeof(slot)) {
      const auto pointer = LoadUnchecked<uintptr_t>(slot);
      is_table |= slot == address && IsReadable(pointer, 1);
      misses = AddString(pointer) ? 0 : misses + 1;
    }
    // The bytes of a pointer may happen to be printable, and differ from process to process.
    if (is_table) return;
  }
  AddString(address);
}

// Returns whether a printable string lies there.
bool Dictionary::AddString(uintptr_t address) {
  std::string word;
  for (; IsReadable(address, 1) && word.size() <= kMaxWordBytes; ++address) {
    const auto byte = LoadUnchecked<char>(address);
    if (byte == 0) break;
    if (!IsPrintable(byte)) return false;
    word += byte;
  }
  Add(word);
  return !word.empty();
}

bool Dictionary::Add(std::string_view word) {
  const auto has = [&](std::string_view part) { return word.find(part) != std::string_view::npos; };
  const bool is_message = (word.size() > 8 && has(" ")) || has("%s") || has("%d");
  if (word.size() < 2 || word.size() > kMaxWordBytes || is_message || words_.size() >= kMaxWords ||
      !known_.insert(HashBytes(word)).second) {
    return false;
  }
  words_.emplace_back(word);
  return true;
}

std::string_view Dictionary::Pick(Random& random) const {
  if (group_ends_.empty() || random.OneIn(2)) return random.Pick(words_);
  const size_t group = random.Below(group_ends_.size());
  const size_t begin = group == 0 ? 0 : group_ends_[group - 1];
  return words_[begin + random.Below(group_ends_[group] - begin)];
}

}  // namespace confute::internal
