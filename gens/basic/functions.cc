#include <confute/gen/functions.h>

#include "engine/support/format.h"

namespace confute::internal {

CallNamer::CallNamer(Source& source, Tag tag)
    : source_(source), name_(StateOf(source).draw_name), label_(tag.label) {
  ChooserOf(source).OpenGroup(tag);
  ChooserOf(source).Close();
}

std::string CallNamer::NameOf(const Printer& arguments) const {
  if (StateOf(source_).is_complete) {
    ReportMisuse(
        "a generated function that lies inside another value needs a confute::Source& among the "
        "property's parameters");
  }
  if (arguments.is_opaque()) {
    ReportMisuse(Format(
        "a generated function cannot tell its arguments {} apart; give their type a way to print",
        arguments.text()));
  }
  const std::string_view braced = arguments.text();
  return Format("{}({})", name_.empty() ? "function" : name_, braced.substr(1, braced.size() - 2));
}

// Replay matches draws by label, so a result stays with its arguments even if other calls are added
// or removed.
Label CallNamer::LabelOf(const std::string& call) const {
  return {call, HashName(std::string_view(call).substr(call.find('('))) ^ label_};
}

}  // namespace confute::internal
