#include <confute/loop.h>

namespace confute {

Loop::Loop(Source& source, internal::Label name, const gen::SizeOptions& options)
    : chooser_(internal::ChooserOf(source)),
      size_(internal::CheckSizes("Loop", options.min_size, options.max_size)),
      outside_(chooser_.nesting()) {
  const internal::Chooser::Mark mark = chooser_.GetMark();
  chooser_.OpenList({name.id(), 0}, size_);
  inside_ = chooser_.nesting();
  // The loop is described first, since any iteration may fail.
  if (chooser_.describing()) chooser_.Describe(mark, {name.name(), internal::kLoopType, ""});
}

Loop::~Loop() {
  if (!has_ended_) chooser_.CloseUpTo(outside_);
}

bool Loop::Next() {
  if (has_ended_) return false;
  chooser_.CloseUpTo(inside_);
  has_ended_ = !chooser_.NextElement(count_++, size_);
  if (has_ended_) chooser_.Close();
  inside_ = chooser_.nesting();
  return !has_ended_;
}

}  // namespace confute
