#include "gens/machines/wording.h"

namespace confute::internal {

std::string TextOfCall(const AnyCall& action) {
  Printer printer;
  action.PrintCall(printer);
  return printer.text();
}

std::string TextOfResult(const AnyCall& action) {
  if (action.HasThrown()) return " throws";
  Printer printer;
  action.PrintResult(printer);
  return printer.text().empty() ? "" : " -> " + printer.text();
}

std::string TextOfModel(const AnyModel& model) {
  Printer printer;
  model.Print(printer);
  return printer.text();
}

std::string TextOfObjection(const AnyCall& action, const AnyModel& before) {
  if (!action.CanTakeEffect(before)) return "it would block, or its precondition is false";
  Printer expected;
  std::string failed_check;
  Rehearse([&] { return action.Advance(*before.Copy(), &expected); }, &failed_check);
  if (!failed_check.empty()) return "it fails the " + failed_check;
  return expected.text().empty() ? "its postcondition is false"
                                 : "the model expects " + expected.text();
}

}  // namespace confute::internal
