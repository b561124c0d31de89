// Lets a generator that was made in a worker leave a text for the process that shrinks its cases,
// such as the grammar of a sentence.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace confute::internal {

class Definitions {
 public:
  // Does nothing if the id is known, or if the text does not fit.
  void Add(uint32_t id, std::string_view text);
  std::optional<std::string_view> Find(uint32_t id) const;

 private:
  struct Entry {
    uint32_t id;
    uint32_t offset;
    uint32_t size;
  };

  size_t count_ = 0;
  Entry entries_[64];
  char text_[size_t{32} << 20];
};

// Adds to the definitions that were set, if any.
void PublishDefinition(uint32_t id, std::string_view text);
void SetDefinitions(Definitions* definitions);

}  // namespace confute::internal
