// print_graph KIND SIZE SEED prints a weighted graph with SIZE vertices and about as many edges.
// On the standard error it gives the seconds spent before printing, and the peak memory in KiB.

#include <confute/gen/graphs.h>
#include <confute/lines.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <map>
#include <random>
#include <string>

#include "engine/choice/case.h"
#include "engine/choice/recipe.h"
#include "engine/choice/recipe_layout.h"
#include "engine/support/mapping.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

constexpr int kMaxWeight = 100'000'000;

// Chooses recipes with random values and random keys, which cost the most to expand and to print.
class RandomRecipes final : public Supplier {
 public:
  explicit RandomRecipes(uint64_t seed) : Supplier(/*follows_spans=*/false), random_(seed) {}

  bool Choose(Node& node) override {
    if (node.kind == Kind::kElement) return false;
    if (IsForm(node) || IsRecipeBits(node)) {
      node.value = node.hi;
    } else if (node.kind == Kind::kAlternative) {
      node.value = node.hi + 1 == kValuePatterns ? static_cast<uint64_t>(ValuePattern::kRandom) : 0;
    } else {
      node.value = node.lo + random_.UpTo(node.hi - node.lo);
    }
    return true;
  }
  size_t ChooseString(const Node& /*node*/, const Alphabet& /*alphabet*/,
                      std::span<char> /*out*/) override {
    return 0;
  }
  bool CanRetry() override { return false; }

 private:
  Random random_;
};

void PrintByHand(unsigned size, uint64_t seed) {
  std::mt19937 random(seed);
  std::uniform_int_distribution<unsigned> vertex(1, size);
  std::uniform_int_distribution<int> weight(0, kMaxWeight);
  std::printf("%u %u\n", size, size);
  for (unsigned i = 0; i < size; ++i)
    std::printf("%u %u %d\n", vertex(random), vertex(random), weight(random));
}

// Returns the seconds that drawing took.
double PrintDrawn(const std::string& kind, size_t size, uint64_t seed) {
  const std::map<std::string, gen::GraphOptions> kinds = {
      {"multigraph", {.simple = false, .self_loops = true, .directed = true}},
      {"simple", {}},
      {"connected", {.connected = true}},
      {"dag", {.connected = true, .dag = true}},
      {"tree", {.shape = gen::GraphShape::kUniformTree}}};
  gen::GraphOptions options = kinds.at(kind);
  options.min_vertices = options.max_vertices = size;
  options.min_edges = options.max_edges = kind == "tree" ? size - 1 : size;
  options.weights = {0, kMaxWeight};

  const auto start = std::chrono::steady_clock::now();
  const Mapping<CaseBuffer> buffer;
  RandomRecipes supplier(seed);
  Chooser chooser(*buffer, supplier);
  Source source(chooser);
  const Graph graph = source.Draw(gen::Graphs(options));
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

  Lines out;
  out.Line(graph.n, graph.edges.size());
  out.Each(graph.edges);
  std::fwrite(out.text().data(), 1, out.text().size(), stdout);
  return time.count();
}

}  // namespace
}  // namespace confute::internal

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const std::string kind = argv[1];
  const auto size = static_cast<unsigned>(std::stoul(argv[2]));
  const uint64_t seed = std::stoull(argv[3]);
  double seconds = 0;
  if (kind == "hand") {
    confute::internal::PrintByHand(size, seed);
  } else {
    seconds = confute::internal::PrintDrawn(kind, size, seed);
  }
  // Not getrusage, whose figure includes the process that started this one.
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  status >> word;
  std::fprintf(stderr, "%f %s\n", seconds, word.c_str());
}
