// The property of fuzz_targets/toml_round_trip.cc, as a plain libFuzzer harness.

// The parser refuses deep nesting on purpose, so a refusal would be no bug.
#define TOML_MAX_NESTED_VALUES 100'000

#include <fuzzer/FuzzedDataProvider.h>
#include <toml++/toml.h>

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <sstream>
#include <string>

namespace {

// TOML cannot hold malformed UTF-8, so each byte is taken as a code point.
std::string ConsumeText(FuzzedDataProvider& data) {
  std::string text;
  for (const unsigned char code : data.ConsumeRandomLengthString()) {
    if (code >= 0x80) text += static_cast<char>(0xc0 | code >> 6);
    text += static_cast<char>(code >= 0x80 ? code & 0xbf : code);
  }
  return text;
}

toml::array ConsumeArray(FuzzedDataProvider& data);
toml::table ConsumeTable(FuzzedDataProvider& data);

void ConsumeValue(FuzzedDataProvider& data, auto add) {
  switch (data.ConsumeIntegralInRange(0, 5)) {
    case 0:
      return add(data.ConsumeBool());
    case 1:
      return add(data.ConsumeIntegral<int64_t>());
    case 2:
      return add(std::bit_cast<double>(data.ConsumeIntegral<uint64_t>()));
    case 3:
      return add(ConsumeText(data));
    case 4:
      return add(ConsumeArray(data));
    default:
      return add(ConsumeTable(data));
  }
}

toml::array ConsumeArray(FuzzedDataProvider& data) {
  toml::array array;
  while (data.ConsumeBool()) {
    ConsumeValue(data, [&](auto value) { array.push_back(std::move(value)); });
  }
  return array;
}

toml::table ConsumeTable(FuzzedDataProvider& data) {
  toml::table table;
  while (data.ConsumeBool()) {
    const std::string key = ConsumeText(data);
    ConsumeValue(data, [&](auto value) { table.insert(key, std::move(value)); });
  }
  return table;
}

std::optional<toml::table> Parse(const std::string& text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  FuzzedDataProvider data(bytes, size);
  const toml::table original = ConsumeTable(data);
  std::ostringstream printed;
  printed << original;
  if (Parse(printed.str()) != original) std::abort();
  return 0;
}
