#include "subjects.h"

#include <confute/gen/regex.h>

#include <algorithm>
#include <bit>

#include "engine/campaign/failure_record.h"
#include "engine/campaign/totals.h"
#include "engine/choice/node_rule.h"
#include "engine/codec/decoder.h"
#include "engine/codec/encoder.h"
#include "engine/corpus/text_case.h"
#include "engine/features/adopted/provider_codec.h"
#include "engine/features/adopted/provider_recorder.h"
#include "engine/flags/flags.h"
#include "engine/grammar/language.h"
#include "engine/include/adopt/fuzzer/FuzzedDataProvider.h"
#include "engine/support/error.h"
#include "engine/support/mapping.h"
#include "engine/threads/suppressions.h"

// The engine's own ends the process, and a refused regex is no bug.
void confute::internal::ReportMisuse(std::string_view message) {
  throw Error(std::string(message));
}

// ASan keeps the sampler's tables from being discarded, and no subject has a feature.
const confute::internal::NodeRule* confute::internal::FindNodeRule(const Node&) { return nullptr; }

namespace subjects {
namespace {

namespace internal = confute::internal;
using Kind = Request::Kind;

internal::CaseBuffer& SharedBuffer() {
  static const internal::Mapping<internal::CaseBuffer> kBuffer;
  return *kBuffer;
}

template <class T>
struct Bounds {
  T lo;
  T hi;

  Bounds(T a, T b) : lo(std::min(a, b)), hi(std::max(a, b)) {}

  void Note(T value, Decoded& decoded) const {
    decoded.is_within_bounds &= lo <= value && value <= hi;
    decoded.values.push_back(std::to_string(std::bit_cast<uint64_t>(value)));
  }
};

Bounds<uint64_t> UnsignedBounds(const Request& request) {
  return {static_cast<uint64_t>(request.a), static_cast<uint64_t>(request.b)};
}

Bounds<double> FloatBounds(const Request& request) {
  return {static_cast<double>(request.a) / 4, static_cast<double>(request.b) / 4};
}

Bounds<uint64_t> SizeBounds(const Request& request) {
  constexpr uint64_t kSizes = 300;  // Past the size that fits in one byte.
  return {static_cast<uint64_t>(request.a) % kSizes, static_cast<uint64_t>(request.b) % kSizes};
}

void Draw(const Request& request, internal::Chooser& chooser, Decoded& decoded) {
  const Bounds<uint64_t> size = SizeBounds(request);
  const internal::SizeRange sizes = {static_cast<size_t>(size.lo), static_cast<size_t>(size.hi)};
  switch (request.kind) {
    case Kind::kUnsigned: {
      const Bounds<uint64_t> bounds = UnsignedBounds(request);
      return bounds.Note(chooser.Unsigned({}, bounds.lo, bounds.hi), decoded);
    }
    case Kind::kSigned: {
      const Bounds<int64_t> bounds(request.a, request.b);
      const uint64_t bits = chooser.Integer(
          {}, {static_cast<uint64_t>(bounds.lo), static_cast<uint64_t>(bounds.hi), bounds.lo < 0});
      return bounds.Note(static_cast<int64_t>(bits), decoded);
    }
    case Kind::kFloat: {
      const Bounds<double> bounds = FloatBounds(request);
      return bounds.Note(chooser.Float({}, {.lo = bounds.lo, .hi = bounds.hi}), decoded);
    }
    case Kind::kText: {
      const std::string_view text =
          chooser.String({}, {.size = sizes, .alphabet = internal::Alphabet::Ascii()});
      decoded.values.emplace_back(text);
      return size.Note(text.size(), decoded);
    }
    case Kind::kList: {
      chooser.OpenList({}, sizes);
      size_t count = 0;
      for (; chooser.NextElement(count, sizes); ++count)
        decoded.values.push_back(std::to_string(chooser.Unsigned({}, 0, 9)));
      chooser.Close();
      return size.Note(count, decoded);
    }
  }
}

void Consume(const Request& request, FuzzedDataProvider& provider, Decoded& decoded) {
  const auto size = static_cast<size_t>(SizeBounds(request).hi);
  switch (request.kind) {
    case Kind::kUnsigned: {
      const Bounds<uint64_t> bounds = UnsignedBounds(request);
      return bounds.Note(provider.ConsumeIntegralInRange(bounds.lo, bounds.hi), decoded);
    }
    case Kind::kSigned: {
      const Bounds<int64_t> bounds(request.a, request.b);
      return bounds.Note(provider.ConsumeIntegralInRange(bounds.lo, bounds.hi), decoded);
    }
    case Kind::kFloat: {
      // Rounding may pass a bound, as it does in LLVM's provider before version 24.
      const Bounds<double> bounds = FloatBounds(request);
      const double value = provider.ConsumeFloatingPointInRange(bounds.lo, bounds.hi);
      return decoded.values.push_back(std::to_string(std::bit_cast<uint64_t>(value)));
    }
    case Kind::kText:
      return decoded.values.push_back(provider.ConsumeRandomLengthString(size));
    case Kind::kList:
      return decoded.values.push_back(provider.ConsumeBytesAsString(size));
  }
}

}  // namespace

Decoded Decode(const std::vector<Request>& requests, std::string_view input) {
  internal::Decoder decoder(input);
  internal::Chooser chooser(SharedBuffer(), decoder);
  Decoded decoded;
  for (const Request& request : requests) Draw(request, chooser, decoded);
  decoded.encoded = internal::Encode(SharedBuffer().view());
  return decoded;
}

Decoded DecodeAsProvider(const std::vector<Request>& requests, std::string_view input) {
  internal::Decoder decoder(input);
  internal::Chooser chooser(SharedBuffer(), decoder);
  Decoded decoded;
  {
    const internal::ProviderRecorder recorder(chooser);
    FuzzedDataProvider provider(recorder.data(), recorder.size());
    for (const Request& request : requests) Consume(request, provider, decoded);
  }
  decoded.encoded = internal::ProviderCodec().Encode(SharedBuffer().view());
  return decoded;
}

std::optional<RegexSample> SampleRegex(std::string_view regex, std::string_view input) try {
  const internal::PatternGenerator generator = confute::gen::Regex(regex);
  internal::Decoder decoder(input);
  internal::Chooser chooser(SharedBuffer(), decoder);
  confute::Source source(chooser);
  RegexSample sample = {.text = generator.DrawNode(source, {}), .refusal = {}};
  // Matching a long text may be given up, by design.
  constexpr size_t kLongText = 200;
  if (chooser.status() != internal::DrawStatus::kValid || sample.text.size() > kLongText)
    return std::nullopt;
  internal::ChoiceList choices;
  if (!generator.Invert(sample.text, choices)) sample.refusal = choices.refusal();
  return sample;
} catch (const internal::Error&) {
  return std::nullopt;
}

std::optional<GrammarSample> SampleGrammar(Notation notation, const std::string& grammar,
                                           std::string_view text) try {
  const internal::SourceFile file = {"grammar", grammar};
  const internal::GrammarSyntax syntax =
      notation == Notation::kAbnf ? internal::ReadAbnf(file)
      : notation == Notation::kEbnf
          ? internal::ReadEbnf(file)
          : internal::ReadAntlr(file, nullptr, [](const auto&) { return std::nullopt; });
  const internal::Grammar compiled = internal::CompileGrammar(syntax, "");
  const internal::LoadedGrammar loaded = {{}, compiled, internal::Lookahead(compiled), "", 1};
  const std::string sentence(internal::Unmarked(internal::Language(loaded).Fold(text)));
  internal::Language reader(loaded);
  return {{sentence, reader.IsSentence(sentence), reader.Parse(text).text}};
} catch (const internal::Error&) {
  return std::nullopt;
}

std::optional<std::string> ReformatTextCase(std::string_view text) try {
  return internal::FormatTextCase(internal::ParseTextCase(text, "case.txt"));
} catch (const internal::Error&) {
  return std::nullopt;
}

std::optional<std::string> ReformatTotals(std::string_view text) try {
  return internal::SerializeTotals(internal::ParseTotals(text, "totals"));
} catch (const internal::Error&) {
  return std::nullopt;
}

std::optional<std::string> ReformatFailureRecord(std::string_view text) {
  const auto record = internal::ParseRecord(text);
  if (!record) return std::nullopt;
  return internal::SerializeRecord(*record);
}

std::optional<bool> IsSuppressed(std::string_view file, std::string_view function) try {
  return std::ranges::any_of(internal::ParseSuppressions(file, "suppressions"),
                             [&](const auto& each) { return each.Matches(function); });
} catch (const internal::Error&) {
  return std::nullopt;
}

std::optional<std::vector<std::string>> PassFlags(const std::vector<std::string>& arguments) try {
  std::vector<const char*> words = {"fuzzer"};
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  return internal::ParseFlags(words).engine_arguments;
} catch (const internal::Error&) {
  return std::nullopt;
}

}  // namespace subjects
