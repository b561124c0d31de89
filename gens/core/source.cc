#include <confute/source.h>

namespace confute {

Source::result_type Source::operator()() {
  if (!chooser_.describing()) return chooser_.RandomBits();
  const internal::Chooser::Mark mark = chooser_.GetMark();
  const result_type bits = chooser_.RandomBits();
  internal::Printer printer;
  printer.Unsigned(bits);
  Describe(mark, "random bits", "uint64_t", printer);
  return bits;
}

void Source::Describe(const internal::Chooser::Mark& mark, internal::Label name,
                      std::string_view type, const internal::Printer& printer) {
  chooser_.Describe(mark, {name.name(), type, printer.text(), printer.Identity()});
}

}  // namespace confute
