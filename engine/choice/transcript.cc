#include "engine/choice/transcript.h"

#include <algorithm>
#include <cstring>

namespace confute::internal {

void Transcript::Add(NodeId node, const Description& description, bool is_nested) {
  const auto& [name, type, text, identity] = description;
  const size_t room = is_nested ? kMaxTranscriptBytes / 2 : kMaxTranscriptBytes;
  if (size_ + name.size() + type.size() + text.size() + identity.size() + sizeof(Footer) > room)
    return;
  char* end = bytes_ + size_;
  for (const std::string_view part : {name, type, text, identity}) {
    end = std::copy(part.begin(), part.end(), end);
  }
  const Footer footer{node, static_cast<uint32_t>(name.size()), static_cast<uint32_t>(type.size()),
                      static_cast<uint32_t>(text.size()), static_cast<uint32_t>(identity.size())};
  std::memcpy(end, &footer, sizeof(footer));
  size_ += footer.RecordSize();
}

void Transcript::Rewind(NodeId first) {
  while (size_ > 0 && FooterBefore(size_).node >= first) size_ -= FooterBefore(size_).RecordSize();
}

std::vector<PrintedValue> Transcript::Read() const {
  std::vector<PrintedValue> values;
  for (size_t end = size_; end > 0;) {
    const Footer footer = FooterBefore(end);
    end -= footer.RecordSize();
    const char* name = bytes_ + end;
    const char* type = name + footer.name_size;
    const char* text = type + footer.type_size;
    const char* identity = text + footer.text_size;
    values.push_back({footer.node,
                      {name, type},
                      {type, text},
                      {text, identity},
                      {identity, footer.identity_size}});
  }
  std::sort(values.begin(), values.end(),
            [](const PrintedValue& a, const PrintedValue& b) { return a.node < b.node; });
  return values;
}

Transcript::Footer Transcript::FooterBefore(size_t end) const {
  Footer footer{};
  std::memcpy(&footer, bytes_ + end - sizeof(footer), sizeof(footer));
  return footer;
}

}  // namespace confute::internal
