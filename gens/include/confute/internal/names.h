// Names of types and their hashes, found at compile time and with no RTTI.
#pragma once

#include <cstdint>
#include <string_view>

namespace confute::internal {

// FNV-1a. Never zero, which stands for "no name".
constexpr uint32_t HashName(std::string_view name) {
  uint32_t hash = 0x811C9DC5;
  for (const char c : name) {
    hash = static_cast<uint32_t>(uint64_t{hash ^ static_cast<uint8_t>(c)} * 0x01000193);
  }
  return hash == 0 ? 1 : hash;
}

template <class T>
constexpr const char* SignatureOf() {
  return __PRETTY_FUNCTION__;
}

// Compilers end the signature with "[T = int]" or "[with T = int]".
template <class T>
constexpr std::string_view TypeName() {
  const std::string_view signature = SignatureOf<T>();
  const size_t start = signature.find("T = ") + 4;
  return signature.substr(start, signature.size() - 1 - start);
}

// Removes the namespaces and enclosing classes from a type's name.
constexpr std::string_view ShortName(std::string_view name) {
  return name.substr(name.substr(0, name.find('<')).rfind(':') + 1);
}

template <class T>
inline constexpr uint32_t kTypeId = HashName(TypeName<T>());

}  // namespace confute::internal
