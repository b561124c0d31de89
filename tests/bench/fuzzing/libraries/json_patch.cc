// Drives nlohmann's JSON Patch. provider_json_patch.cc makes the same values.

#include <confute/confute.h>

#include "json_patch_driver.h"

namespace gen = confute::gen;
using namespace json_patch_driver;  // NOLINT(google-build-using-namespace)

static Token Tokens(confute::Source& s) {
  auto as_token = [](auto drawn) { return Token(std::move(drawn)); };
  return s.Draw(gen::OneOf(gen::Map(gen::Integers(0, kMaxIndex), as_token),
                           gen::Map(gen::Any<std::string>(), as_token)));
}

static Operation Operations(confute::Source& s) {
  return {s.Draw("verb", gen::Integers(0, kLastVerb)), s.Draw("path", gen::Vectors(Tokens)),
          s.Draw("from", gen::Vectors(Tokens)), s.Draw("value", gen::Any<Value>())};
}

CONFUTE_PROPERTY(JsonPatch, (const Value& document, const std::vector<Operation>& operations),
                 With<"operations">(gen::Vectors(Operations, {.max_size = kMaxOperations}))) {
  Drive(document, operations);
}
