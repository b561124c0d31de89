// Stores the printed values of one run, in memory that survives a crash.
#pragma once

#include <confute/internal/chooser.h>

#include <string>
#include <vector>

#include "engine/choice/node.h"
#include "engine/support/limits.h"

namespace confute::internal {

struct PrintedValue {
  NodeId node = 0;
  std::string name;
  std::string type;
  std::string text;
  std::string identity{};
};

class Transcript {
 public:
  void Clear() { size_ = 0; }
  // Values that do not fit are left out. Nested ones may use only half of the room.
  void Add(NodeId node, const Description& description, bool is_nested);
  // Forgets the values of `first` and all later nodes.
  void Rewind(NodeId first);

  // In the order of their nodes.
  std::vector<PrintedValue> Read() const;

 private:
  // A record is its strings and then this footer, so that the transcript can be read from its end.
  struct Footer {
    NodeId node;
    uint32_t name_size;
    uint32_t type_size;
    uint32_t text_size;
    uint32_t identity_size;

    size_t RecordSize() const {
      return size_t{name_size} + type_size + text_size + identity_size + sizeof(Footer);
    }
  };

  Footer FooterBefore(size_t end) const;

  size_t size_ = 0;
  char bytes_[kMaxTranscriptBytes];
};

}  // namespace confute::internal
