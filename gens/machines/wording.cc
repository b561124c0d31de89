#include "gens/machines/wording.h"

namespace confute::internal {

std::string TextOfCall(const AnyCall& call) {
  Printer printer;
  call.PrintCall(printer);
  return printer.text();
}

std::string TextOfResult(const AnyCall& call) {
  if (call.HasThrown()) return " throws";
  Printer printer;
  call.PrintResult(printer);
  return printer.text().empty() ? "" : " -> " + printer.text();
}

std::string TextOfModel(const AnyModel& model) {
  Printer printer;
  model.Print(printer);
  return printer.text();
}

std::string WhyNotAllowed(const AnyCall& call, const AnyModel& before) {
  if (!call.CanTakeEffect(before)) return "it would block, or its precondition is false";
  Printer expected;
  std::string failed_check;
  Rehearse([&] { return call.Advance(*before.Copy(), &expected); }, &failed_check);
  if (!failed_check.empty()) return "it fails the " + failed_check;
  return expected.text().empty() ? "its postcondition is false"
                                 : "the model expects " + expected.text();
}

}  // namespace confute::internal
