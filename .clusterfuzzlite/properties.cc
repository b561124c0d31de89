// What Confute's parsers and codecs promise, whatever they are given.

#include <confute/confute.h>

#include "subjects.h"

namespace {

namespace gen = confute::gen;
using subjects::Decoded;
using subjects::Request;

auto Requests() { return gen::Vectors(gen::Any<Request>(), {.max_size = 12}); }

CONFUTE_PROPERTY(Codec, (const std::vector<Request>& requests, const std::string& input),
                 With<"requests">(Requests())) {
  const Decoded first = subjects::Decode(requests, input);
  CONFUTE_CHECK(first.is_within_bounds);
  const Decoded second = subjects::Decode(requests, first.encoded);
  CONFUTE_CHECK_EQ(second.values, first.values);
  CONFUTE_CHECK_EQ(second.encoded, first.encoded);
}

CONFUTE_PROPERTY(ProviderCodec, (const std::vector<Request>& requests, const std::string& input),
                 With<"requests">(Requests())) {
  const Decoded first = subjects::DecodeAsProvider(requests, input);
  CONFUTE_CHECK(first.is_within_bounds);
  CONFUTE_CHECK_EQ(subjects::DecodeAsProvider(requests, first.encoded).values, first.values);
}

CONFUTE_PROPERTY(Regex, (const std::string& regex, const std::string& input)) {
  const auto sample = subjects::SampleRegex(regex, input);
  if (!sample || sample->refusal.starts_with("matching it takes over")) return;
  CONFUTE_CHECK_EQ(sample->refusal, "") << "for " << sample->text;
}
CONFUTE_SEED(Regex, R"([a-z]+@[^\s.]{1,8}\.(com|org)?)", "\3abc\2xy\1");

CONFUTE_PROPERTY(Grammars, (subjects::Notation notation, const std::string& grammar,
                            const std::string& text)) {
  const auto sample = subjects::SampleGrammar(notation, grammar, text);
  if (!sample) return;
  CONFUTE_CHECK(sample->is_parsed) << sample->sentence;
  CONFUTE_CHECK_EQ(sample->tree_text, text);
}
CONFUTE_SEED(Grammars, subjects::Notation::kAbnf,
             "a = 1*3(b / \"x\") [a] %x30-39 ; c\nb = %s\"Y\" DIGIT / <p>\nb =/ %d1.2", "xY11");
CONFUTE_SEED(Grammars, subjects::Notation::kEbnf,
             "[1] a ::= (b* - (b* '?>' b*)) #x20 a? [VC: c]\nb ::= [^<a-c] - 'q'", "xy z? ");
CONFUTE_SEED(
    Grammars, subjects::Notation::kAntlr,
    "grammar G; s : (x=A | ~B | 'k' s)+? EOF {c}?; A : [a-z\\p{L}]+; B : '<' .*? '>' -> "
    "pushMode(M);"
    "W : ' ' -> skip; mode M; C : F -> popMode, type(A); D : . -> more; fragment F : '0'..'9';",
    "k ab <c>x1");

CONFUTE_PROPERTY(TextCase, (const std::string& text)) {
  const auto once = subjects::ReformatTextCase(text);
  if (once) CONFUTE_CHECK_EQ(subjects::ReformatTextCase(*once), once);
}
CONFUTE_SEED(TextCase, R"(confute 1
shapes = [
  {
    scale = 0.5f
    color = listed 1: Color::kGreen
  }
]
limit = some 7
"parse.cc:15 ConsumeIntegralInRange" = 80 in 0..100
name = "x\n"
)");

CONFUTE_PROPERTY(CampaignFiles, (const std::string& text)) {
  for (const auto reformat : {subjects::ReformatTotals, subjects::ReformatFailureRecord}) {
    if (const auto once = reformat(text)) CONFUTE_CHECK_EQ(reformat(*once), once);
  }
}
CONFUTE_SEED(CampaignFiles, "confute-totals-1\n900 20 5000 7 61 4\n0 12\n20 61\n");
CONFUTE_SEED(CampaignFiles, R"(confute-failure-1
"crash-1f0c"
"check" "9c9eb0ce8dde" "parser.cc:12"
"check a < b"
1 4 1 16
"Parse" "parser.cc" 12
)");

CONFUTE_PROPERTY(Suppressions, (const std::string& file, const std::string& function)) {
  std::string windows_file = "\xef\xbb\xbf\r\n";
  for (const char c : file) windows_file += c == '\n' ? std::string("\r\n") : std::string(1, c);
  CONFUTE_CHECK_EQ(subjects::IsSuppressed(windows_file, function),
                   subjects::IsSuppressed("\n" + file, function));
}
CONFUTE_SEED(Suppressions, "# Known.\nrace:^Pool*Run$\nrace_top:Add\nmutex:m\n", "Pool::Run");

CONFUTE_PROPERTY(Flags, (const std::vector<std::string>& arguments)) {
  const auto passed = subjects::PassFlags(arguments);
  if (!passed) return;
  // libFuzzer hands these to its child processes, which parse them again.
  CONFUTE_CHECK_EQ(subjects::PassFlags(*passed), passed);
}
CONFUTE_SEED(Flags, std::vector<std::string>{"--hunt", "--shrink_time=2", "-runs=9", "corpus"});

}  // namespace
