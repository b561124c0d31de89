// The JSON library, for the reports that need it.
#pragma once

#include <string>

// nlohmann/json gets a private namespace, because the code under test may use another version of
// it.
#define NLOHMANN_JSON_NAMESPACE nlohmann::confute_private
#define NLOHMANN_JSON_NAMESPACE_BEGIN \
  namespace nlohmann {                \
  inline namespace confute_private {
#define NLOHMANN_JSON_NAMESPACE_END \
  }                                 \
  }
#define JSON_NO_IO
#include <nlohmann/json.hpp>

namespace confute::internal {

using Json = nlohmann::ordered_json;

// With an `indent` of -1 it is one line. Bytes that are not UTF-8 are replaced.
inline std::string ToText(const Json& json, int indent = 2) {
  return json.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + "\n";
}

}  // namespace confute::internal
