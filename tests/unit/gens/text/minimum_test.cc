#include <confute/gen/characters.h>
#include <confute/gen/regex.h>
#include <confute/gen/unicode.h>
#include <confute/gen/words.h>

#include <algorithm>
#include <cctype>

#include "tests/support/generator_checks.h"

namespace confute::internal {
namespace {

TEST_MINIMUM("'a'", HexLetter, (char c), With<"c">(gen::Characters(gen::kHexDigits))) {
  CONFUTE_CHECK(isdigit(c) != 0);
}

TEST_MINIMUM(R"("000")", ShortUtf8, (const std::string& text), With<"text">(gen::Utf8())) {
  CONFUTE_CHECK_LT(
      std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; }), 3);
}

TEST_MINIMUM(R"("\xf0\x90\x80\x80")", Utf8InTheFirstPlane, (const std::string& text),
             With<"text">(gen::Utf8())) {
  for (const char byte : text) CONFUTE_CHECK_LT(static_cast<uint8_t>(byte), 0xF0);
}

TEST_MINIMUM("48; 4660", Utf32Threshold, (uint32_t first, uint32_t highest),
             With<"first">(gen::Map(gen::Utf16({.min_size = 1}),
                                    [](const std::u16string& text) { return uint32_t{text[0]}; })),
             With<"highest">(gen::Map(gen::Utf32({.min_size = 1}), [](const std::u32string& text) {
               return uint32_t{*std::max_element(text.begin(), text.end())};
             }))) {
  CONFUTE_CHECK_LT(highest, 0x1234) << first;
}

TEST_MINIMUM(R"("blue red")", WordAfterBlue, (const std::string& text),
             With<"text">(gen::Words({"red", "green", "blue"}))) {
  CONFUTE_CHECK(text.find("blue ") == std::string::npos);
}

TEST_MINIMUM(R"("<script>")", NoScript, (const std::string& text),
             With<"text">(gen::TextWithWords({"<b>", "<script>", "&amp;"}))) {
  CONFUTE_CHECK(text.find("<script>") == std::string::npos);
}

TEST_MINIMUM(R"("a@aa.org")", AddressInCom, (const std::string& address),
             With<"address">(gen::Regex(R"([a-z]+@[a-z]{2,}\.(com|org|net))"))) {
  CONFUTE_CHECK(address.ends_with("com"));
}

TEST_MINIMUM(R"("0,0,0")", TwoColumns, (const std::string& row),
             With<"row">(gen::Regex(R"(\w+(,\w+)*)"))) {
  CONFUTE_CHECK_LT(std::count(row.begin(), row.end(), ','), 2);
}

}  // namespace
}  // namespace confute::internal
