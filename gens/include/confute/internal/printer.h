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
  // Prints the array as a string, without the NULs at its end.
  void CharArray(std::string_view text);
  // The pointer may be null or invalid, and the text need not be terminated.
  void CString(const char* text);
  // Prints an enumerator, or flags joined by |. Otherwise writes nothing and returns false.
  bool EnumName(std::string_view type, int64_t value, const Enumerators& enumerators);
  void DurationType(int64_t numerator, int64_t denominator, std::string_view count_type,
                    bool is_whole);
  void Address(const volatile void* address);
  // Writes text from a user's printer, with control characters escaped.
  void UserText(std::string_view text);
  void Streamed(const void* object, void (*stream)(std::ostream&, const void*));
  // Writes a placeholder for an unprintable value. Pass `bytes` only if it has no padding.
  void Opaque(std::string_view type, std::string_view bytes = {});
  // Records the type that a variant holds. `is_evident` says that the printed value shows it too.
  void NoteVariantType(std::string_view type, bool is_evident);

  // Opens a braced list. If the value is too deep or long, writes a placeholder and returns false.
  bool Open();
  // Starts the item with this index. Returns false when the value is too long to go on.
  bool Item(size_t index, std::string_view field = {});
  void Close();
  // Sorts the last items written, which start at these offsets, by StableOrder.
  void SortItems(const std::vector<size_t>& starts);

  // Whether unequal values of this type may have the same text.
  bool is_opaque() const { return is_opaque_; }
  const std::string& text() const { return text_; }
  // Lists what tells this value from others with the same text, for Description::identity.
  std::string Identity() const;

 private:
  // A fact that the text leaves out. Only Identity formats it, since that may read symbol tables.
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

// Removes "(anonymous namespace)::", which is not valid C++.
std::string SpellableName(std::string_view type);

// Returns the indices of `texts` in an order that depends only on the texts, so that a hash table's
// elements have the same order in every process.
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
