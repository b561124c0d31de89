#include <confute/loop.h>

namespace confute {

Loop::Loop(Source& source, internal::Label name, const gen::SizeOptions& options) {
  internal::Chooser& chooser = internal::ChooserOf(source);
  const internal::Chooser::Mark mark = chooser.GetMark();
  cursor_.emplace(chooser, internal::Tag{name.id(), 0},
                  internal::CheckSizes("Loop", options.min_size, options.max_size));
  // At its start, since the property may fail in any turn.
  if (chooser.describing()) chooser.Describe(mark, {name.name(), internal::kLoopType, ""});
}

Loop::~Loop() = default;

bool Loop::Next() {
  if (cursor_ && !cursor_->Next()) cursor_.reset();
  return cursor_.has_value();
}

}  // namespace confute
