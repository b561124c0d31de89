// Collects the text of one value. print.h decides what each type writes.
#pragma once

#include <confute/internal/enumerators.h>
#include <confute/internal/shapes.h>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace confute::internal {

class Printer {
 public:
  Printer();
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;
  ~Printer();

  void Write(std::string_view text);
  void Signed(int64_t value);
  void Unsigned(uint64_t value);
#if defined(__SIZEOF_INT128__)
  void Wide(Int128 value);
  void Wide(Uint128 value);
#endif
  void Float(float value);
  void Float(double value);
  void Float(long double value);
  void Character(uint32_t code, std::string_view prefix);
  void String(std::string_view text);
  void WideString(const void* units, size_t size, size_t unit_size, std::string_view prefix);
  // All but the NULs at its end.
  void CharArray(std::string_view text);
  // The pointer may be null, and the text need not end.
  void CString(const char* text);
  // Returns false, having written nothing, if the value is neither named nor made of named bits.
  // `type` has its scopes, which the text leaves out.
  bool EnumName(std::string_view type, int64_t value, const Enumerators& enumerators);
  void DurationType(int64_t numerator, int64_t denominator, std::string_view count_type,
                    bool is_whole);
  void Address(const volatile void* address);
  // Text from the type's own code.
  void UserText(std::string_view text);
  void Streamed(const void* object, void (*stream)(std::ostream&, const void*));
  // `bytes` are those of an object that has no padding.
  void Opaque(std::string_view type, std::string_view bytes = {});
  // Notes the type that a variant holds, which its text may not show.
  void NoteVariantType(std::string_view type, bool is_evident);

  // Returns false, having written a placeholder, when the value is too deep or long to go on.
  bool Open();
  // Starts the item with this index. Returns false when the value is too long to go on.
  bool Item(size_t index, std::string_view field = {});
  void Close();
  // Puts the items that start at these offsets, and end the text so far, in their stable order.
  void SortItems(const std::vector<size_t>& starts);

  // Whether unequal values of this type may have the same text.
  bool is_opaque() const { return is_opaque_; }
  const std::string& text() const { return text_; }
  // For Description::identity.
  std::string Identity() const;

 private:
  // What the text leaves out. It is spelled only on request, since that reads symbol tables.
  struct Omission {
    enum class Kind : uint8_t { kType, kEvidentType, kAddress, kBytes };
    Kind kind;
    std::string content;
  };

  std::string text_;
  std::vector<Omission> omissions_;
  int depth_ = 0;
  bool is_opaque_ = false;
};

// Without any "(anonymous namespace)::", which no program can spell.
std::string SpellableName(std::string_view type);

// Positions in `texts`, in an order that follows from the texts alone: the same in every process,
// whatever order a hash table gave them in.
std::vector<size_t> StableOrder(const std::vector<std::string>& texts);

// What AbslStringify writes to.
struct StringifySink {
  void Append(size_t count, char c) { text.append(count, c); }
  void Append(const char* part) { text.append(part); }
  template <StringLike Text>
  void Append(const Text& part) {
    text.append(part.data(), part.size());
  }
  // A template, since Abseil may have a string_view of its own.
  template <class Text>
  friend void AbslFormatFlush(StringifySink* sink, Text part) {
    sink->Append(part);
  }

  std::string text;
};

}  // namespace confute::internal
