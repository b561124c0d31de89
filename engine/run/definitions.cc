#include "engine/run/definitions.h"

#include <iterator>
#include <span>

namespace confute::internal {
namespace {

constinit Definitions* published_definitions = nullptr;

}  // namespace

void Definitions::Add(uint32_t id, std::string_view text) {
  const uint32_t offset = count_ == 0 ? 0 : entries_[count_ - 1].offset + entries_[count_ - 1].size;
  if (Find(id) || count_ == std::size(entries_) || text.size() > sizeof(text_) - offset) return;
  entries_[count_] = {id, offset, static_cast<uint32_t>(text.copy(text_ + offset, text.size()))};
  ++count_;
}

std::optional<std::string_view> Definitions::Find(uint32_t id) const {
  for (const Entry& entry : std::span(entries_, count_)) {
    if (entry.id == id) return std::string_view(text_ + entry.offset, entry.size);
  }
  return std::nullopt;
}

void PublishDefinition(uint32_t id, std::string_view text) {
  if (published_definitions != nullptr) published_definitions->Add(id, text);
}

void SetDefinitions(Definitions* definitions) { published_definitions = definitions; }

}  // namespace confute::internal
