#include "json_patch_driver.h"

#include <nlohmann/json.hpp>

#include "tests/bench/fuzzing/speed_values.h"

namespace json_patch_driver {
namespace {

using Json = nlohmann::json;

// Each copy may double the document.
constexpr int kMaxCopies = 4;

Json ToJson(const Value& value);

Json Convert(const auto& scalar) { return scalar; }
Json Convert(const std::monostate& /*null*/) { return nullptr; }

Json Convert(const Array& array) {
  Json result = Json::array();
  for (const Value& item : array.items) result.push_back(ToJson(item));
  return result;
}

Json Convert(const Object& object) {
  Json result = Json::object();
  for (const Member& member : object.members) result[member.key] = ToJson(member.value);
  return result;
}

Json ToJson(const Value& value) {
  return std::visit([](const auto& held) { return Convert(held); }, value);
}

std::string ToPointer(const std::vector<Token>& tokens) {
  Json::json_pointer pointer;
  for (const Token& token : tokens) std::visit([&](const auto& held) { pointer /= held; }, token);
  return pointer.to_string();
}

// The library refuses a bad path or a failed test by throwing.
void Try(const auto& step) {
  try {
    step();
  } catch (const Json::exception& error) {
    speed::Keep(error);
  }
}

}  // namespace

void Drive(const Value& document, const std::vector<Operation>& operations) {
  const Json original = ToJson(document);
  Json patched = original;
  int copies = 0;
  for (const Operation& operation : operations) {
    const std::string_view verb = kVerbs[operation.verb];
    if (verb == "copy" && ++copies > kMaxCopies) continue;
    const Json step = {{"op", verb},
                       {"path", ToPointer(operation.path)},
                       {"from", ToPointer(operation.from)},
                       {"value", ToJson(operation.value)}};
    Try([&] { patched = patched.patch(Json::array({step})); });
  }
  Try([&] { speed::Keep(original.patch(Json::diff(original, patched)) == patched); });
  Try([&] { Json(original).merge_patch(patched); });
  Try([&] { speed::Keep(patched.flatten().size()); });
  Try([&] { speed::Keep(Json::parse(patched.dump()) == patched); });
}

}  // namespace json_patch_driver
