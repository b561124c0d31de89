// Writes the test suite of the exchange_feed example as JSON.
//
//   ./run example exchange_suite --out=suite

#include <confute/strategy.h>

#include <csignal>
#include <cstdint>
#include <iostream>
#include <string>

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "absl/flags/usage.h"
#include "pipelines.h"
#include "suite_folder.h"

ABSL_FLAG(std::string, out, "", "the folder to write, which must be new or empty");
ABSL_FLAG(std::string, strategy, "", "a YAML file of pipelines, in place of those in C++");
ABSL_FLAG(std::string, pipeline, "wide", "standard, wide, free, or one of the strategy's");
ABSL_FLAG(uint64_t, seed, 1, "equal settings give identical files");
ABSL_FLAG(uint64_t, max_tests, UINT64_MAX, "stop after this many");
ABSL_FLAG(bool, split, false, "also write each channel and the transitions to files of their own");

namespace market {
namespace {

volatile std::sig_atomic_t is_interrupted = 0;

// A rule that a strategy may ask for.
confute::Validity KeepsToOneSecurity(const Exchange& /*exchange*/, const Trading::Event& event) {
  const Add* add = std::get_if<Add>(&event);
  return add == nullptr || add->security == 1;
}

confute::Pipeline<Feed> ChoosePipeline(const std::string& strategy, const std::string& name) {
  if (strategy.empty()) {
    if (name == "standard") return StandardFeeds();
    if (name == "wide") return WideFeeds();
    if (name == "free") return FreeFeeds();
    throw std::runtime_error("without --strategy, --pipeline must be standard, wide or free");
  }
  confute::Registry registry;
  registry.AddState("empty_exchange", Exchange{})
      .AddEvents("trading", Trading())
      .AddEvents("effects", confute::net::Effects<Transit>())
      .AddEvents("effects_with_duplicates", confute::net::EffectsWithDuplicates<Transit>())
      .AddRule<Trading>("one_security", KeepsToOneSecurity)
      .AddConversion<Exchange>("send", [](Exchange sender) { return Transit(std::move(sender)); })
      .AddConversion<Transit>("deliver", [](Transit transit) { return Feed(std::move(transit)); });
  return confute::Strategy::Load(strategy, registry).Get<Feed>(name);
}

int WriteSuite() {
  const std::string out = absl::GetFlag(FLAGS_out);
  if (out.empty()) throw std::runtime_error("name a folder with --out");
  const auto pipeline =
      ChoosePipeline(absl::GetFlag(FLAGS_strategy), absl::GetFlag(FLAGS_pipeline));
  SuiteFolder folder(out, absl::GetFlag(FLAGS_split));
  // A second signal ends the program at once.
  struct sigaction note = {};
  note.sa_handler = [](int /*signal*/) { is_interrupted = 1; };
  note.sa_flags = SA_RESETHAND;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &note, nullptr);

  const confute::SuiteReport report = pipeline.Generate(
      [&](const Feed& feed) {
        if (is_interrupted != 0) throw std::runtime_error("interrupted; nothing was written");
        folder.Add(TestOf(feed));
      },
      {.seed = absl::GetFlag(FLAGS_seed), .max_cases = absl::GetFlag(FLAGS_max_tests)});
  (report ? std::cout : std::cerr) << report;
  if (!report) return 2;
  folder.Finish();
  std::cout << "Wrote " << folder.size() << " tests to " << out << '\n';
  return 0;
}

}  // namespace
}  // namespace market

int main(int argc, char** argv) {
  absl::SetProgramUsageMessage("writes tests for a feed handler; try --out=suite");
  try {
    if (absl::ParseCommandLine(argc, argv).size() > 1)
      throw std::runtime_error("every argument must be a flag; see --help");
    return market::WriteSuite();
  } catch (const std::exception& error) {
    std::cerr << "exchange_suite: " << error.what() << '\n';
    return 2;
  }
}
