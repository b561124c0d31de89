#include "engine/choice/case.h"

#include <algorithm>

#include "engine/support/error.h"
#include "engine/support/random.h"

namespace confute::internal {

void Case::StoreText(Node& node, const Alphabet& alphabet, std::string_view content) {
  text.append(reinterpret_cast<const char*>(&alphabet), sizeof(alphabet));
  node.SetText(text.size(), content.size());
  text.append(content);
}

uint64_t Hash(CaseView view, NodeId begin, NodeId end) {
  uint64_t hash = 0;
  for (const Node& node : view.nodes.subspan(begin, end - begin)) {
    hash = Combine(hash, uint64_t{node.extent} << 8 | static_cast<uint8_t>(node.kind));
    hash =
        node.kind == Kind::kString ? HashBytes(view.TextOf(node), hash) : Combine(hash, node.value);
  }
  return hash;
}

uint64_t Hash(CaseView view) {
  const uint64_t hash = Hash(view, 0, view.size());
  return view.schedule.empty() ? hash : HashBytes(view.schedule, hash);
}

void CaseBuffer::Assign(CaseView view) {
  if (view.size() > kMaxNodes || view.text.size() > kMaxTextBytes) {
    throw Error("a case is too large to replay");
  }
  std::copy(view.nodes.begin(), view.nodes.end(), nodes);
  std::copy(view.text.begin(), view.text.end(), text);
  node_count = view.size();
  text_size = static_cast<uint32_t>(view.text.size());
  schedule_size = static_cast<uint32_t>(view.schedule.copy(schedule, sizeof(schedule)));
}

Case CaseBuffer::CopyWithSpansClosed() const {
  Case salvaged(view());
  std::vector<Node>& all = salvaged.nodes;
  for (NodeId id = node_count; id-- > 0;) {
    if (!all[id].Has(kOpen)) continue;
    if (all[id].kind == Kind::kList) all.push_back(ListEnd());
    all[id].extent = static_cast<uint32_t>(all.size()) - id - 1;
    all[id].traits &= ~kOpen;
  }
  return salvaged;
}

Node ListEnd() {
  Node end{};
  end.kind = Kind::kEnd;
  end.hi = 1;
  end.width = end.stored_width = 1;
  return end;
}

}  // namespace confute::internal
