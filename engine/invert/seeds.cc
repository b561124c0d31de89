#include "engine/invert/seeds.h"

#include "absl/cleanup/cleanup.h"
#include "engine/choice/case.h"
#include "engine/codec/codec.h"
#include "engine/invert/choice_list_supplier.h"
#include "engine/run/execution.h"
#include "engine/run/registry.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/mapping.h"

namespace confute::internal {
namespace {

class ArgumentsOnly final : public FailureHandler {
 public:
  bool WantsBody() override { return false; }
  void OnFatal(const RawFailure& /*failure*/) override {}
  void OnFailedCheck(RawFailure& /*failure*/, bool /*can_unwind*/) override {}
  void OnSanitizerSummary(const char* /*summary*/) override {}
};

}  // namespace

std::string InputOfChoices(const Property& property, const ChoiceList& choices) {
  if (!choices.refusal().empty()) {
    throw Error(Format("{}: {}", choices.refused_path(), choices.refusal()));
  }
  ArgumentsOnly handler;
  const absl::Cleanup restore = [previous = GetFailureHandler()] { SetFailureHandler(previous); };
  SetFailureHandler(&handler);
  ChoiceListSupplier supplier(choices);
  const Mapping<CaseBuffer> buffer;
  Chooser chooser(*buffer, supplier);
  if (Execute(property, chooser) == Verdict::kRejected) throw Error(chooser.reject_reason());
  if (!supplier.was_followed()) {
    throw Error("a value is over its budget for recursion, or comes after gen::Rest");
  }
  return EncodeFor(property, buffer->view());
}

std::vector<std::string> SeedInputs(const Property& property) {
  std::vector<std::string> inputs;
  for (const Seeds& seeds : SeedLists()) {
    if (std::string_view(seeds.property) != property.name) continue;
    std::vector<ChoiceList> inverted;
    seeds.invert(inverted);
    for (size_t i = 0; i < inverted.size(); ++i) {
      try {
        inputs.push_back(InputOfChoices(property, inverted[i]));
      } catch (const Error& error) {
        throw Error(Format("{} at {}:{} is not a case of {}: {}",
                           inverted.size() == 1 ? "the seed" : Format("seed {}", i + 1),
                           BaseName(seeds.file), seeds.line, property.name, error.what()));
      }
    }
  }
  return inputs;
}

}  // namespace confute::internal
