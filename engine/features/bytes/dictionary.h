// Collects the words of the program's own language, for mutations to insert.
//
// A parser often matches its keywords through a hash table or one byte at a time, where no
// comparison shows a whole word. So this reads the strings that the functions reached so far refer
// to, directly or through a table. It knows the instructions of x86-64, and elsewhere stays empty.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "engine/support/program_image.h"
#include "engine/support/random.h"

namespace confute::internal {

class Dictionary {
 public:
  // Adds the words of the functions that a run has reached for the first time.
  void Collect(std::span<const uint8_t> counters);
  // Returns whether the word is new. Messages and other unlikely words are left out.
  bool Add(std::string_view word);

  bool empty() const { return words_.empty(); }
  // The words of each function are picked equally often, so that a long table does not crowd out
  // the others.
  std::string_view Pick(Random& random) const;

 private:
  bool IsReadable(uintptr_t address, size_t size) const;
  void SearchCode(uintptr_t begin, uintptr_t end);
  void AddStringOrTable(uintptr_t address);
  bool AddString(uintptr_t address);

  ProgramImage program_ = FindProgramImage();
  std::vector<bool> is_searched_;  // For each edge.
  std::vector<std::string> words_;
  std::vector<size_t> group_ends_;       // For each function that had words.
  absl::flat_hash_set<uint64_t> known_;  // Hashes of words, and the addresses that were followed.
};

}  // namespace confute::internal
