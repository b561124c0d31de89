// The Chooser is the untyped side of confute::Source. It makes choices and records them in spans.
//
// Every method is compiled into the engine, so none of its branches counts as coverage. No method
// throws: once a case is given up, choices take their simplest values until the generators return.
#pragma once

#include <confute/internal/constraints.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace confute::internal {

struct Node;
struct CaseBuffer;
class Substitutes;
class Supplier;
class Transcript;
enum class Kind : uint8_t;

enum class DrawStatus : uint8_t {
  kValid,
  kRejected,  // An assumption, a filter or a limit rejected the case.
  kCutShort,  // It grew past `max_length`, or repeats another case.
};

// A value as the report shows it.
struct Description {
  // A name that starts with a dot is the whole path from the nearest enclosing described value.
  std::string_view name;
  std::string_view type;
  std::string_view text;
  // Facts that distinguish it from other values with the same text, one to a line.
  std::string_view identity{};
};

// Facts for a part of a value that cannot be identified, and for one identified by its bytes.
inline constexpr std::string_view kUnknownIdentity = "?";
inline constexpr std::string_view kBytesIdentity = "bytes ";
// Precedes the type that a variant holds, if the form of its literal already shows that type.
inline constexpr std::string_view kEvidentIdentity = "evident ";

// The type of a loop, which has no text. Reports list the draws of its iterations instead.
inline constexpr std::string_view kLoopType = "confute::Loop";

struct DrawOptions {
  uint64_t max_length = UINT64_MAX;  // Cases that grow past this length are cut short.
  bool is_for_mutator = false;       // The mutator needs fewer spans than the shrinker.
  Transcript* transcript = nullptr;  // Receives the printed values.
};

class Chooser {
 public:
  // A point to rewind to.
  struct Mark {
    uint32_t nodes;
    uint32_t text;
    uint64_t length;
  };

  // Which spans are open.
  struct Nesting {
    uint32_t span = UINT32_MAX;
    uint32_t depth = 0;
    uint32_t unrecorded_depth = 0;
  };

  Chooser(CaseBuffer& buffer, Supplier& supplier, const DrawOptions& options = {});
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;

  uint64_t Integer(Tag tag, const IntegerRange& range);
  // Faster forms of Integer, with no argument in memory for ASan to guard. Signed needs lo < 0.
  uint64_t Unsigned(Tag tag, uint64_t lo, uint64_t hi);
  uint64_t Signed(Tag tag, int64_t lo, int64_t hi);
  double Float(Tag tag, const FloatRange& range);
  // The result lives until the case ends.
  std::string_view String(Tag tag, const StringRange& range);
  // Picks one of `count` listed values, which have no numeric order.
  size_t Index(Tag tag, size_t count);
  // A choice for code that expects a random engine.
  uint64_t RandomBits();

  // The schedule of the case's threads. A run may record it anew, in other words that mean the
  // same.
  void DrawSchedule();
  std::string_view schedule() const;
  void ClearSchedule();
  void AddToSchedule(std::string_view word);

  // Each Open needs a Close. A list's elements are open from one NextElement to the next.
  void OpenGroup(Tag tag);
  void OpenList(Tag tag, SizeRange size);
  bool NextElement(size_t count, SizeRange size);
  // Closes a list whose element is still open, as after a failed check or a `break`.
  void AbandonList();
  // `site` identifies the set of alternatives, so that recursion through it can be noticed.
  size_t OpenAlternative(Tag tag, size_t count, uint32_t site, WeightsId weights = 0);
  void Close();
  // A longjmp skips the destructors that close spans. So code that calls the user's, and the end of
  // a case, close all that has been opened since `outer`.
  [[gnu::always_inline]] Nesting nesting() const { return {open_span_, depth_, unrecorded_depth_}; }
  void CloseUpTo(Nesting outer);

  // Returns whether the open list's elements may omit the span around their draws, which the
  // mutator does not need. If so, the omitted span still counts towards the depth until
  // RestoreSpans is called, so that an input decodes the same either way.
  bool OmitElementSpans();
  void RestoreSpans();

  Mark GetMark() const;
  // Replaces the recorded value of the integer drawn at `mark`. The generator must give the same
  // result for the new value.
  void Amend(const Mark& mark, uint64_t value);
  // The same for the string that was drawn last, at `mark`.
  void AmendString(const Mark& mark, std::string_view text);
  // Where the last choice came from. An edit is meant as it is, while bytes may stand for anything.
  enum class Origin : uint8_t { kInput, kEdit, kOther };
  Origin LastOrigin() const;
  // Rewinds to `mark` for another try, unless that could only give the same choices.
  bool Retry(const Mark& mark);

  // `reason` must outlive the process, as a literal does.
  void Reject(const char* reason);
  // Makes later choices vary, so that a filter or recursion can end after its case is rejected.
  void Escape();
  // Says that other choices give the same value, so that an enumeration can skip this case.
  void NoteRepeat();
  // Like NoteRepeat, where the last choice has no effect. Random cases then avoid it too.
  void NoteWastedChoice();
  // Says that an enum may have values that are never drawn, so that an enumeration is no proof.
  void NoteUncheckedEnum();
  // Says why the generators may not reach every value of their types. It must be a literal.
  void NoteCaveat(const char* caveat) { caveat_ = caveat; }
  const char* caveat() const { return caveat_; }
  DrawStatus status() const { return status_; }
  const char* reject_reason() const { return reject_reason_; }

  bool is_for_mutator() const { return is_for_mutator_; }
  bool describing() const { return transcript_ != nullptr; }
  void Describe(const Mark& mark, const Description& description);

 private:
  friend class ManyDrawer;
  friend class ProviderRecorder;
  friend class Substitutes;

  // The alternative that a site takes once the input has run out.
  struct Fallback {
    uint32_t site;
    uint32_t index;
  };
  static constexpr size_t kMaxFallbacks = 16;

  template <class Stored>
  uint64_t FastInteger(Tag tag, uint64_t lo, uint64_t hi);
  uint64_t SlowInteger(Tag tag, uint64_t lo, uint64_t hi, bool has_negatives);
  bool SlowNextElement(size_t count, SizeRange size);
  void SlowOpenGroup(Tag tag);
  void PushSpan(uint32_t span);
  const Node& CloseRecordedSpan();
  void CloseUnfinishedList();
  void CloseSupplier();
  void Rewind(const Mark& mark);
  Node& Append(Kind kind, Tag tag);
  bool Decide(Node& node);
  void DecideWithoutSupplier(Node& node);
  void AddLength(uint64_t length);
  void CheckRecursion();
  void Enter(Node& node);
  uint32_t ChooseFallback(size_t count, uint32_t site);

  CaseBuffer& buffer_;
  Supplier* supplier_;
  Transcript* transcript_;
  Substitutes* substitutes_ = nullptr;  // While set, it replaces the supplier.
  const char* reject_reason_ = nullptr;
  const char* caveat_ = nullptr;
  uint64_t length_ = 0;
  uint64_t max_length_;
  uintptr_t lowest_frame_ = UINTPTR_MAX;
  // Draws may take the fast path while the buffer has fewer nodes than this. Zero turns it off.
  uint32_t fast_path_limit_;
  uint32_t recursion_depth_ = 0;
  uint32_t escape_steps_ = 0;
  uint32_t open_span_;
  uint32_t depth_ = 0;
  uint32_t unrecorded_depth_ = 0;
  uint32_t zeros_in_a_row_ = 0;
  uint32_t fallback_count_ = 0;
  DrawStatus status_ = DrawStatus::kValid;
  bool follows_spans_;
  bool is_for_mutator_;
  bool supplier_closed_ = false;
  bool escaping_ = false;
  bool is_in_recipe_ = false;
  Fallback fallbacks_[kMaxFallbacks];
};

}  // namespace confute::internal
