// Fuzzes a query planner from a grammar file and from the samples in corpus/query.
//
//   ./run example query --hunt --samples=corpus/query

#include <confute/confute.h>
#include <confute/gen/grammar.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>
#include <vector>

namespace gen = confute::gen;

// The names and keywords of a query, in lower case.
std::vector<std::string> WordsOf(std::string_view query) {
  std::vector<std::string> words(1);
  for (size_t at = 0; at < query.size(); ++at) {
    const auto c = static_cast<unsigned char>(query[at]);
    if (std::isalpha(c) != 0 || c == '_' || (std::isdigit(c) != 0 && !words.back().empty())) {
      words.back() += static_cast<char>(std::tolower(c));
      continue;
    }
    if (!words.back().empty()) words.emplace_back();
    if (c == '\'') at = query.find('\'', at + 1);
    if (query.substr(at).starts_with("--"))
      at = std::min(query.find_first_of("\r\n", at), query.size());
  }
  return words;
}

// The tables to open, each once. The bug: a table that is joined to itself needs two cursors.
std::vector<std::string> PlanCursors(const std::vector<std::string>& words) {
  std::vector<std::string> cursors;
  for (size_t i = 1; i < words.size(); ++i) {
    const bool is_table = words[i - 1] == "from" || words[i - 1] == "join";
    if (is_table && (cursors.empty() || cursors.back() != words[i])) cursors.push_back(words[i]);
  }
  return cursors;
}

CONFUTE_PROPERTY(EveryTableGetsACursor, (const std::string& query),
                 With<"query">(gen::GrammarFile("query.g4"))) {
  const std::vector<std::string> words = WordsOf(query);
  CONFUTE_CHECK_EQ(PlanCursors(words).size(), 1 + std::count(words.begin(), words.end(), "join"));
}
