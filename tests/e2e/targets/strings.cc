// Typed properties whose strings have a structure of their own.

#include <confute/confute.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace {

[[gnu::noinline]] uint32_t Fnv(std::string_view text) {
  uint32_t hash = 2166136261;
  for (const char c : text) hash = (hash ^ static_cast<uint8_t>(c)) * 16777619;
  return hash;
}

// No comparison shows these words, since only their hashes are compared.
const char* const volatile kKeywords[] = {"select", "quarantine", "zeppelin"};

[[gnu::noinline]] int KeywordIndex(std::string_view word) {
  int index = -1;
  for (int i = 0; i < 3; ++i) index = Fnv(kKeywords[i]) == Fnv(word) ? i : index;
  return index;
}

[[gnu::noinline]] bool StartsWithAbc(std::string_view text) {
  const volatile char* const bytes = text.data();
  return text.size() >= 3 && bytes[0] == 'a' && bytes[1] == 'b' && bytes[2] == 'c';
}

}  // namespace

CONFUTE_PROPERTY(Signed, (const std::string& payload, uint32_t sum)) {
  if (Fnv(payload) == sum) CONFUTE_CHECK(!StartsWithAbc(payload));
}

CONFUTE_PROPERTY(Keyword, (const std::string& word)) { CONFUTE_CHECK_NE(KeywordIndex(word), 2); }

// Only a comparison shows that the middle bytes are not quite free.
CONFUTE_PROPERTY(Exception, (const std::string& line)) {
  if (line.size() != 14 || !line.starts_with("to=") || line[13] != ';' || line[3] < 'a') return;
  CONFUTE_CHECK(line.compare(8, 5, "admin") == 0);
}

CONFUTE_PROPERTY(Assumed, (const std::string& line)) {
  if (line.size() != 6 || !StartsWithAbc(line)) return;
  CONFUTE_ASSUME(line[3] >= '0' && line[3] <= '9');
  CONFUTE_CHECK(false);
}
