// Enumerates the values of any generator, to replace a duplicate in a container of distinct values.
//
// Candidate number k is drawn by reading k in a mixed radix: each choice takes the next digit as
// its rank. Those choices are recorded, so a stored input holds the substitute itself.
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

  // Discards the choices since `mark`, and makes the next draw give the next candidate. Returns
  // false if there is none, or if too many in a row were rejected.
  bool Next(const Chooser::Mark& mark);
  // Makes later choices come from the chooser's supplier again.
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
  uint64_t product_ = 1;  // The product of the radixes so far. Zero after a filter's miss.
  uint64_t span_ = 1;     // The largest product seen. Higher numbers give no new candidates.
  bool is_active_ = false;
  bool followed_spans_ = false;
};

}  // namespace confute::internal
