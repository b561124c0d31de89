#include "engine/invert/samples.h"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "engine/choice/edit.h"
#include "engine/codec/codec.h"
#include "engine/codec/decoder.h"
#include "engine/invert/choice_list_supplier.h"
#include "engine/invert/seeds.h"
#include "engine/process/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

constexpr size_t kSha1Digits = 40;
constexpr size_t kMaxSampleWarnings = 20;
constexpr size_t kMaxExtensionBytes = 12;
constexpr uint64_t kTriesForOtherArguments = 100;
// The runs that look for failing arguments, for each sample and for all together.
constexpr size_t kMaxRunsPerSample = 500;
constexpr size_t kMaxRunsForSamples = 10'000;
constexpr Duration kMaxTimeForSamples = std::chrono::seconds(10);

// Gives the document its choices, and the other parameters their simplest values or random ones.
class DocumentSupplier final : public Supplier {
 public:
  DocumentSupplier(const ChoiceList& choices, uint32_t label, uint64_t seed)
      : Supplier(/*follows_spans=*/true),
        document_(choices),
        label_(label),
        is_random_(seed != 0),
        random_(seed, {}) {}

  bool Choose(Node& node) override {
    return IsInDocument(node) ? document_.Choose(node) : is_random_ && random_.Choose(node);
  }
  size_t ChooseString(const Node& node, const Alphabet& alphabet, std::span<char> out) override {
    if (IsInDocument(node)) return document_.ChooseString(node, alphabet, out);
    return is_random_ ? random_.ChooseString(node, alphabet, out) : 0;
  }
  bool CanRetry() override { return is_random_ && !is_in_document_; }
  void Enter(const Node& span) override {
    IsInDocument(span);
    ++depth_;
    random_.Enter(span);
  }
  void Leave() override {
    --depth_;
    random_.Leave();
  }

  bool was_followed() const { return document_.was_followed(); }

 private:
  bool IsInDocument(const Node& node) {
    return is_in_document_ = depth_ == 0 ? node.tag.label == label_ : is_in_document_;
  }

  ChoiceListSupplier document_;
  uint32_t label_;
  bool is_random_;
  RandomSupplier random_;
  uint32_t depth_ = 0;
  bool is_in_document_ = false;
};

// libFuzzer and Confute name a file by its hash. The others have their own patterns.
bool IsNamedByAFuzzer(std::string_view name) {
  const std::string_view end = name.substr(name.size() - std::min(name.size(), kSha1Digits));
  return (end.size() == kSha1Digits && std::all_of(end.begin(), end.end(), absl::ascii_isxdigit)) ||
         name.starts_with("id:") || name.starts_with("clusterfuzz-") ||
         name.ends_with(".honggfuzz.cov") || name.ends_with(".fuzz");
}

// A shrunk case, or the plain copy of its document.
bool IsOwnResult(std::string_view name) {
  return (name.starts_with("shrunk-") || name.starts_with("document-")) &&
         IsNamedByAFuzzer(name.substr(0, name.find('.')));
}

// People and scripts give inputs such names too.
bool IsNumbered(std::string_view name) {
  return name.starts_with("crash") || std::none_of(name.begin(), name.end(), absl::ascii_isalpha);
}

class SampleReader {
 public:
  SampleReader(const Property& property, bool is_quiet)
      : property_(property), is_quiet_(is_quiet) {}

  // The folder may also be the corpus or --out, and then holds what earlier runs wrote.
  void AddNamed(const std::string& path, const std::set<std::string_view>& names_in_corpus) {
    const Listing listing = ListFiles(path);
    for (const Unreadable& file : listing.unreadable) Refuse(file);
    for (const std::string& file : listing.files) {
      const std::string_view name = BaseName(file);
      const bool is_written_input =
          IsNamedByAFuzzer(name) && names_in_corpus.contains(name) && HoldsExactInput(file);
      if (file == path || (file.find("/.", path.size() - 1) == std::string::npos &&
                           !IsOwnResult(name) && !is_written_input))
        Add(file, /*is_named=*/true);
    }
  }

  // A file of a corpus also runs as it is, so one that may be either is safely taken as both.
  void AddFromCorpus(const std::string& file) {
    const std::string_view name = BaseName(file);
    if (!name.starts_with('.') && !IsNamedByAFuzzer(name)) Add(file, /*is_named=*/false);
  }

  void AddUnlessExact(const std::string& file) {
    AddFromCorpus(file);
    if (samples_.inputs.contains(file) && HoldsExactInput(file)) samples_.inputs.erase(file);
  }

  const Samples& samples() const { return samples_; }
  Samples Finish() {
    if (warnings_ > kMaxSampleWarnings)
      Print(Format("and {} more such samples", warnings_ - kMaxSampleWarnings));
    return std::move(samples_);
  }

 private:
  void Add(const std::string& file, bool is_named) {
    if (samples_.inputs.contains(file)) return;
    std::string content;
    // A renamed input is rarely a good sample too, and is then left alone.
    const auto is_stored_input = [&] { return !is_named && IsExactInput(content); };
    try {
      content = ReadFile(file);
      if (!is_named && (content.empty() || (IsNumbered(BaseName(file)) && !IsPlainText(content))))
        return;
      if (property_.is_harness) {
        samples_.inputs[file] = content;
        const auto check = property_.check_sample;
        if (const std::string warning = check == nullptr ? "" : check(property_.context, content);
            !warning.empty())
          Warn(Format("{}: {}", file, warning));
        return;
      }
      ChoiceList choices;
      if (!property_.document->invert(content, choices))
        throw Error(Format("{}{}: {}", property_.document->name, choices.refused_path(),
                           choices.refusal()));
      if (!choices.warning().empty() && is_stored_input()) return;
      samples_.inputs[file] = ToInput(choices);
      if (!choices.warning().empty()) Warn(Format("{}: {}", file, choices.warning()));
    } catch (const Error& error) {
      if (content.empty() || !is_stored_input()) Refuse({file, error.what()});
    }
  }

  // Whether it is just what its own case encodes to.
  bool IsExactInput(std::string_view content) const {
    Decoder decoder(content);
    return EncodeArguments(property_, decoder).input == content;
  }

  bool HoldsExactInput(const std::string& file) const {
    try {
      return IsExactInput(ReadFile(file));
    } catch (const Error&) {
      return false;  // Add reports it.
    }
  }

  std::string ToInput(const ChoiceList& choices) const {
    for (uint64_t seed = 0;; ++seed) {
      DocumentSupplier supplier(choices, property_.document->label, seed);
      DrawnArguments drawn = EncodeArguments(property_, supplier);
      if (drawn.reject_reason != nullptr && seed < kTriesForOtherArguments) continue;
      if (drawn.reject_reason != nullptr) throw Error(drawn.reject_reason);
      if (!supplier.was_followed()) throw Error(kChoicesNotFollowed);
      if (drawn.input.size() > kMaxInputBytes)
        throw Error("as an input it is over the limit of 16 MiB");
      return std::move(drawn.input);
    }
  }

  void Refuse(const Unreadable& file) {
    samples_.refused.push_back(file);
    Warn(Format("the sample {} is not used: {}", file.path, file.reason));
  }
  void Warn(std::string_view warning) {
    if (!is_quiet_ && ++warnings_ <= kMaxSampleWarnings) Print(warning);
  }
  static void Print(std::string_view warning) {
    WriteAll(STDERR_FILENO, ForTerminal(Format("confute: warning: {}\n", warning)));
  }

  const Property& property_;
  bool is_quiet_;
  Samples samples_;
  size_t warnings_ = 0;
};

}  // namespace

std::string Samples::ReadInput(const std::string& file) const {
  const auto sample = inputs.find(file);
  return sample != inputs.end() ? sample->second : ReadFile(file);
}

std::string Samples::Extension() const {
  std::map<std::string_view, size_t> counts = {{"", 0}};
  for (const auto& [file, input] : inputs) {
    const std::string_view name = BaseName(file);
    const std::string_view extension = name.substr(name.rfind('.') + 1);
    if (extension.size() < std::min(name.size(), kMaxExtensionBytes) &&
        std::all_of(extension.begin(), extension.end(), absl::ascii_isalnum))
      ++counts[extension];
  }
  return std::string(absl::c_max_element(counts, [](const auto& a, const auto& b) {
                       return a.second < b.second;
                     })->first);
}

Samples ReadSamples(const Property& property, const std::vector<std::string>& named,
                    const std::vector<std::string>& corpus_files) {
  if (!named.empty() && property.document == nullptr && !property.is_harness) {
    throw Error(Format(
        "--samples needs a property with exactly one document among its parameters: a string, "
        "bytes, a grammar's text or a protobuf message. {} has none, or several",
        property.name));
  }
  SampleReader reader(property, /*is_quiet=*/false);
  std::set<std::string_view> names_in_corpus;
  for (const std::string& file : corpus_files) names_in_corpus.insert(BaseName(file));
  for (const std::string& path : named) reader.AddNamed(path, names_in_corpus);
  if (!named.empty() && reader.samples().inputs.empty())
    throw Error(Format("{} holds no sample that can be used", named.front()));
  for (const std::string& file : corpus_files) {
    if (property.document != nullptr) reader.AddFromCorpus(file);
  }
  return reader.Finish();
}

Samples ReadPossibleSamples(const Property& property, const std::vector<std::string>& files) {
  SampleReader reader(property, /*is_quiet=*/true);
  for (const std::string& file : files) {
    if (property.document != nullptr) reader.AddUnlessExact(file);
  }
  return {reader.Finish().inputs, {}};
}

void FindFailingArguments(Samples& samples, Runner& runner, const RunOptions& run, uint64_t seed) {
  const Property& property = runner.property();
  if (property.document == nullptr || samples.inputs.empty()) return;
  const size_t runs = std::min(kMaxRunsPerSample, kMaxRunsForSamples / samples.inputs.size());
  Random random(seed);
  for (auto& [file, input] : samples.inputs) {
    const Clock::time_point deadline = Clock::now() + kMaxTimeForSamples / samples.inputs.size();
    Outcome outcome = runner.RunInput(input, run);
    const Tree tree(std::move(outcome.recorded));
    std::vector<NodeId> others = tree.Children(kNoNode);
    std::erase_if(others,
                  [&](NodeId id) { return tree[id].tag.label == property.document->label; });
    if (others.empty() && !outcome.failed()) return;
    Edit edit(tree);
    for (const NodeId id : others) edit.Refill(id, Fill::kRandom);
    const Case script = edit.Build();
    for (size_t i = 0; i < runs && !outcome.failed() && Clock::now() < deadline && !IsInterrupted();
         ++i) {
      outcome = runner.RunCase(script, run, {.missing = Fill::kRandom, .seed = random.Next()});
      if (outcome.failed()) input = EncodeFor(property, outcome.recorded);
    }
  }
}

}  // namespace confute::internal
