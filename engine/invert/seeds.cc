#include "engine/invert/seeds.h"

#include "absl/cleanup/cleanup.h"
#include "engine/choice/case.h"
#include "engine/codec/codec.h"
#include "engine/invert/choice_list_supplier.h"
#include "engine/run/execution.h"
#include "engine/run/registry.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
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

DrawnArguments EncodeArguments(const Property& property, Supplier& supplier) {
  ArgumentsOnly handler;
  const absl::Cleanup restore = [previous = GetFailureHandler()] { SetFailureHandler(previous); };
  SetFailureHandler(&handler);
  const Mapping<CaseBuffer> buffer;
  Chooser chooser(*buffer, supplier);
  Execute(property, chooser);
  return {EncodeFor(property, buffer->view()), chooser.reject_reason()};
}

std::string InputOfChoices(const Property& property, const ChoiceList& choices) {
  if (!choices.refusal().empty()) {
    throw Error(Format("{}: {}", choices.refused_path(), choices.refusal()));
  }
  ChoiceListSupplier supplier(choices);
  DrawnArguments drawn = EncodeArguments(property, supplier);
  if (drawn.reject_reason != nullptr) throw Error(drawn.reject_reason);
  if (!supplier.was_followed()) throw Error(kChoicesNotFollowed);
  return std::move(drawn.input);
}

std::vector<std::string> SeedInputs(const Property& property) {
  std::vector<std::string> inputs;
  for (const Seeds& seeds : SeedLists()) {
    if (std::string_view(seeds.property) != property.name) continue;
    std::vector<ChoiceList> inverted;
    seeds.invert(inverted);
    for (size_t i = 0; i < inverted.size(); ++i) {
      const std::string place =
          Format("{} at {}:{}", inverted.size() == 1 ? "the seed" : Format("seed {}", i + 1),
                 BaseName(seeds.file), seeds.line);
      try {
        inputs.push_back(InputOfChoices(property, inverted[i]));
        if (const std::string& warning = inverted[i].warning(); !warning.empty())
          WriteAll(STDERR_FILENO,
                   ForTerminal(Format("confute: warning: {}: {}\n", place, warning)));
      } catch (const Error& error) {
        throw Error(Format("{} is not a case of {}: {}", place, property.name, error.what()));
      }
    }
  }
  return inputs;
}

}  // namespace confute::internal
