// Goes through the values of any generator, to find one to take the place of a duplicate.
//
// Candidate number k is drawn by reading k in a mixed radix: each choice takes the next digit as
// its rank. What is recorded are those choices, so the substitute is stored as itself.
#pragma once

#include <confute/internal/chooser.h>

#include <cstddef>
#include <cstdint>

namespace confute::internal {

class Substitutes {
 public:
  explicit Substitutes(Chooser& chooser) : chooser_(chooser) {}
  Substitutes(const Substitutes&) = delete;
  Substitutes& operator=(const Substitutes&) = delete;
  ~Substitutes() { Stop(); }

  // Forgets the choices since `mark`, and has the next draw give the next candidate. Returns false
  // if there is none, or if too many in a row were turned down.
  bool Next(const Chooser::Mark& mark);
  // Gives the choices back to their supplier.
  void Stop();

  // Whether every value has been a candidate.
  bool is_exhausted() const { return next_ >= span_; }

 private:
  friend class Chooser;

  uint64_t TakeDigit(uint64_t largest);
  void Choose(Node& node);
  size_t ChooseString(const Node& node, const Alphabet& alphabet, char* out, size_t room);
  void Retry();

  Chooser& chooser_;
  Substitutes* outer_ = nullptr;
  uint64_t next_ = 0;
  uint64_t misses_ = 0;
  uint64_t candidate_ = 0;
  uint64_t digits_ = 0;   // What is left of the candidate's number.
  uint64_t product_ = 1;  // Of the radixes so far. Zero after a filter's miss.
  uint64_t span_ = 1;     // The largest product: beyond it, numbers give no new candidates.
  bool is_active_ = false;
  bool followed_spans_ = false;
};

}  // namespace confute::internal
