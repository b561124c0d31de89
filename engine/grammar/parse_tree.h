// A text, and the symbols of a grammar that its parts derive from.
//
// The parts are in preorder. Characters have none, and a token's includes the white space and
// comments before it, so the parts of a symbol cover its text with no gaps.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/grammar/grammar.h"

namespace confute::internal {

using PartId = uint32_t;

struct TreePart {
  // Text that did not parse has kNoSymbol. If it is empty, something is missing there.
  SymbolId symbol;
  uint32_t begin;
  uint32_t end;
  uint32_t extent;  // The number of descendants, which follow this part.

  uint32_t size() const { return end - begin; }
  bool IsLiteral() const { return symbol == kNoSymbol; }
};

// A place in a tree that holds some siblings, or none.
struct Slot {
  PartId anchor;  // The first of them, or their parent.
  PartId first;
  PartId last;  // The part after them and their descendants.
  uint32_t begin;
  uint32_t end;
};

// A fragment, which is to go into a slot, is a tree too, and may have any number of roots.
struct ParseTree {
  const TreePart& operator[](PartId id) const { return parts[id]; }
  PartId size() const { return static_cast<PartId>(parts.size()); }
  PartId After(PartId id) const { return id + 1 + parts[id].extent; }
  std::string_view TextOf(PartId id) const {
    return std::string_view(text).substr(parts[id].begin, parts[id].size());
  }
  std::vector<PartId> Children(PartId id) const;

  // The first part that did not parse, or null if the text is in the grammar.
  const TreePart* FindLiteral() const { return FindLiteral(0, size()); }
  const TreePart* FindLiteral(PartId first, PartId last) const;

  Slot SlotOf(PartId id) const { return {id, id, After(id), parts[id].begin, parts[id].end}; }
  // The slot of the children from `from` up to `to`, counted in `children`.
  Slot SlotOf(PartId parent, const std::vector<PartId>& children, size_t from, size_t to) const;
  bool IsAround(PartId id, const Slot& slot) const {
    return id < slot.first && id <= slot.anchor && After(id) > slot.anchor;
  }

  ParseTree Copy(const Slot& slot) const;
  // Puts `fragment` in the slot. The two separators become part of the tokens after them.
  ParseTree With(const Slot& slot, const ParseTree& fragment, std::string_view before = "",
                 std::string_view after = "") const;

  std::string text;
  std::vector<TreePart> parts;
  bool is_past_limit = false;  // The parser gave up, so the text may yet be a sentence.
};

}  // namespace confute::internal
