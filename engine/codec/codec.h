// A codec defines how a property's cases are laid out as bytes. The native format is one codec. A
// feature may bring another, whose property then decodes the input itself.
#pragma once

#include <confute/internal/property.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/choice/case.h"

namespace confute::internal {

// Writes choices as the bytes that decode to them. It allocates nothing, and keeps counting when
// its buffer is full.
class Encoder {
 public:
  virtual ~Encoder() = default;

  // Starts a new input in `out`.
  virtual void Start(std::span<char> out) = 0;
  virtual void Write(CaseView view, NodeId begin, NodeId end) = 0;
  virtual void WriteNumber(const Node& node, uint64_t value) = 0;
  virtual void WriteString(const Node& node, std::string_view text) = 0;
  // It comes last. Only the native format has a place for it.
  virtual void WriteSchedule(std::string_view /*schedule*/) {}
  virtual size_t size() const = 0;
  // The input, which is cut or empty if it does not fit. Nothing may be written after this.
  virtual std::string_view Finish() = 0;

  // The size of a case's encoding. This ends the current input, but leaves its buffer alone.
  size_t Measure(CaseView view) {
    WriteCase(view, {});
    return size();
  }
  void WriteCase(CaseView view, std::span<char> out) {
    Start(out);
    Write(view, 0, view.size());
    WriteSchedule(view.schedule);
  }
};

class Codec {
 public:
  virtual std::unique_ptr<Encoder> MakeEncoder() const = 0;
  std::string Encode(CaseView view) const;

  // Whether the property also sees its raw input. Its choices then have no spans to keep them
  // apart, and an edit to one can change the meaning of the bytes after it. The methods below let
  // such a codec say when that has happened.
  virtual bool exposes_bytes() const { return false; }

  // Whether any bytes give a case that the property is meant to get.
  virtual bool takes_any_bytes() const { return true; }

  // Whether both cases make the same sequence of draws.
  virtual bool MakesTheSameDraws(CaseView /*a*/, CaseView /*b*/) const { return true; }
  // Whether `after` only lacks some values of `before`, with the others still in their roles.
  virtual bool OnlyDeletes(CaseView /*before*/, CaseView /*after*/) const { return true; }
  // The case with more bytes, if the input ran out and left values that no edit can reach.
  virtual std::optional<Case> Pad(CaseView /*view*/) const { return std::nullopt; }
  // The label of the choice that holds the bytes which no draw took, if there is one.
  virtual std::optional<std::string_view> unread_label() const { return std::nullopt; }
  // The node for a string that no run has recorded yet, such as one in an exported case. `plain` is
  // bounded by the string's size. A codec that stores strings in several ways picks one by `label`.
  virtual Node GuessStringNode(Node plain, std::string_view /*label*/) const { return plain; }

 protected:
  ~Codec() = default;
};

const Codec& NativeCodec();

inline const Codec& CodecOf(const Property& property) {
  return property.codec != nullptr ? *property.codec : NativeCodec();
}

// The input that gives `property` this case.
inline std::string EncodeFor(const Property& property, CaseView view) {
  return CodecOf(property).Encode(view);
}

}  // namespace confute::internal
