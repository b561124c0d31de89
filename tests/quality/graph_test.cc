// Graphs: that they meet their options, that all are reached, and how they shrink.

#include <confute/confute.h>
#include <confute/gen/graphs.h>
#include <confute/gen/many.h>
#include <confute/lines.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "engine/choice/case_enumerator.h"
#include "engine/support/permutation.h"
#include "gens/contest/pair_set.h"
#include "tests/quality/graph_validator.h"
#include "tests/quality/laboratory.h"
#include "tests/support/draw.h"

namespace confute::internal {
namespace {

using confute::testing::FindViolation;
using confute::testing::Laboratory;
using confute::testing::Start;
using gen::GraphOptions;
using gen::GraphShape;
using ::testing::HasSubstr;

// Every shape with every set of flags that does not contradict itself.
std::vector<GraphOptions> AllCombinations() {
  std::vector<GraphOptions> all;
  for (int number = 0; number < 128 * (static_cast<int>(GraphShape::kGrid) + 1); ++number) {
    const auto bit = [&](int index) { return (number >> index & 1) == 1; };
    const GraphOptions options = {.simple = bit(0),
                                  .self_loops = bit(1),
                                  .directed = bit(2),
                                  .connected = bit(3),
                                  .strongly_connected = bit(4),
                                  .dag = bit(5),
                                  .bipartite = bit(6),
                                  .shape = static_cast<GraphShape>(number / 128)};
    const bool is_cycle = options.shape == GraphShape::kCycle;
    const bool can_be_strong =
        is_cycle || options.shape == GraphShape::kAny || options.shape == GraphShape::kComplete;
    if (options.self_loops && (options.dag || options.bipartite)) continue;
    if (options.dag && (is_cycle || options.strongly_connected)) continue;
    if (!options.strongly_connected || can_be_strong) all.push_back(options);
  }
  return all;
}

Drawn<Graph> Huge(const GraphOptions& options, uint64_t seed) {
  RandomSupplier supplier(seed, {.favour_huge = true});
  return DrawFrom(gen::Graphs(options), supplier);
}

void ExpectValidAndStable(const GraphOptions& options, const Drawn<Graph>& drawn) {
  ASSERT_EQ(drawn.verdict, Verdict::kPassed);
  ASSERT_EQ(FindViolation(*drawn.value, options), "") << Printed(options) << Printed(*drawn.value);
  ASSERT_TRUE(FromBytes(gen::Graphs(options), Encode(drawn.choices)).value == drawn.value)
      << Printed(options) << Printed(*drawn.value);
}

TEST(Graphs, MeetEveryCombinationOfFlagsAndShapes) {
  uint64_t seed = 0;
  for (GraphOptions options : AllCombinations()) {
    for (int round = 0; round < 12; ++round) {
      options.max_vertices = round < 6 ? 6 : 30;
      options.max_edges = round % 3 == 0 ? 7 : 150;
      options.weights = round % 4 == 0 ? std::optional<gen::WeightBounds>({-5, 9}) : std::nullopt;
      options.first_vertex = round % 5 == 0 ? 0 : 1;
      options.arity = 1 + round % 3;
      ++seed;
      ASSERT_NO_FATAL_FAILURE(ExpectValidAndStable(
          options, round >= 10 ? Huge(options, seed) : Sample(gen::Graphs(options), seed)));
    }
  }
}

// Each graph shows that its own numbers of vertices and edges are possible.
TEST(Graphs, MeetExactBounds) {
  uint64_t seed = 0;
  for (GraphOptions options : AllCombinations()) {
    const bool is_free = options.shape == GraphShape::kAny;
    for (int round = 0; round < (is_free ? 30 : 2); ++round) {
      options.min_edges = 0;
      options.min_vertices = 1;
      options.max_vertices = 9;
      options.max_edges = 90;
      const Graph witness = *Huge(options, ++seed).value;
      options.min_edges = options.max_edges = witness.edges.size();
      if (round % 2 == 0) options.min_vertices = options.max_vertices = witness.n;
      ASSERT_NO_FATAL_FAILURE(
          ExpectValidAndStable(options, Sample(gen::Graphs(options), seed / 2)));
    }
  }
}

TEST(Graphs, ComeHugeFromShortInputs) {
  const GraphOptions all[] = {
      {.min_vertices = 20'000,
       .min_edges = 30'000,
       .max_edges = 30'000,
       .connected = true,
       .dag = true},
      {.min_vertices = 20'001, .max_edges = 30'000, .strongly_connected = true, .bipartite = true},
      {.min_vertices = 20'000, .max_edges = 21'000, .strongly_connected = true},
      {.min_vertices = 20'000, .min_edges = 15'000, .shape = GraphShape::kForest},
      {.min_vertices = 200, .min_edges = 19'800},
      {.min_vertices = 200, .min_edges = 9'900, .connected = true, .bipartite = true}};
  uint64_t seed = 0;
  for (const GraphOptions& options : all) {
    for (int round = 0; round < 4; ++round) ExpectValidAndStable(options, Huge(options, ++seed));
  }
  const Drawn<Graph> million = FromBytes(gen::Graphs({.min_vertices = 1'000'000,
                                                      .min_edges = 1'000'000,
                                                      .weights = {{0, 100'000'000}},
                                                      .connected = true}),
                                         std::string(64, '\0'));
  EXPECT_EQ(million.value->edges.size(), 1'000'000);
  EXPECT_LE(Encode(million.choices).size(), 64);
}

size_t CountLabelled(GraphOptions options, size_t n) {
  options.min_vertices = options.max_vertices = n;
  options.shuffle = false;
  const auto generator = gen::Graphs(options);
  const Mapping<CaseEnumerator> enumerator;
  std::set<uint64_t> matrices;
  while (enumerator->Advance()) {
    EnumeratingSupplier supplier(*enumerator);
    const Drawn<Graph> drawn = DrawFrom(generator, supplier);
    if (drawn.verdict != Verdict::kPassed) continue;
    uint64_t matrix = 0;
    for (const auto& [u, v, w] : drawn.value->edges) {
      matrix |= uint64_t{1} << (8 * u + v);
      if (!drawn.value->directed) matrix |= uint64_t{1} << (8 * v + u);
    }
    matrices.insert(matrix);
  }
  return matrices.size();
}

void ExpectCounts(const GraphOptions& options, const std::vector<size_t>& counts) {
  for (size_t n = 1; n <= counts.size(); ++n)
    EXPECT_EQ(CountLabelled(options, n), counts[n - 1]) << n << " vertices of " << Printed(options);
}

TEST(Graphs, ReachEveryLabelledGraph) {
  ExpectCounts({.connected = true}, {1, 1, 4, 38, 728});
  ExpectCounts({.dag = true}, {1, 3, 25, 543, 29281});
  ExpectCounts({.shape = GraphShape::kTree}, {1, 1, 3, 16, 125});
  ExpectCounts({.shape = GraphShape::kForest}, {1, 2, 7, 38});
  ExpectCounts({.bipartite = true}, {1, 2, 7, 41});
  ExpectCounts({.connected = true, .bipartite = true}, {1, 1, 3, 19});
  ExpectCounts({.connected = true, .dag = true}, {1, 2, 18});
  ExpectCounts({.strongly_connected = true}, {1, 1, 18, 1606});
}

TEST(Graphs, NameTheirContradictions) {
  const auto expect = [](const GraphOptions& options, const char* message) {
    EXPECT_EXIT(gen::Graphs(options), ::testing::ExitedWithCode(2), message);
  };
  expect({.max_vertices = 4, .min_edges = 7}, "min_edges is 7, .* at most 6 edges");
  expect({.max_vertices = 1, .min_edges = 1, .simple = false}, "at most 0 edges");
  expect({.min_vertices = 5, .max_edges = 3, .connected = true}, "at least 4 edges");
  expect({.min_edges = 4, .max_edges = 5, .shape = GraphShape::kComplete}, "at least 6 edges");
  expect({.self_loops = true, .dag = true}, "a dag cannot have self_loops");
  expect({.max_vertices = 3, .bipartite = true, .shape = GraphShape::kCycle}, "even length");
  expect({.weights = {{2, 1}}}, "no weight");
}

TEST(Graphs, AreWrittenAsTokensDotAndInitializers) {
  const Graph graph = {.n = 3, .edges = {{1, 2, -7}, {2, 1}}, .directed = true};
  Lines lines;
  lines.Line(graph);
  EXPECT_EQ(lines.text(), "3 2\n1 2 -7\n2 1\n");
  EXPECT_EQ(ToDot(graph), "digraph {\n  1;\n  2;\n  3;\n  1 -> 2 [label=\"-7\"];\n  2 -> 1;\n}\n");
  EXPECT_EQ(Printed(graph), "{.n = 3, .edges = {{1, 2, -7}, {2, 1}}, .directed = true}");
}

TEST(PairSet, AgreesWithAPlainSetWhileItGrows) {
  internal::PairSet pairs;
  std::set<uint64_t> plain;
  internal::Random random(1);
  for (const size_t count : {1'000, 70'000, 200'000}) {
    pairs.Expect(count);
    for (size_t i = 0; i < count; ++i) {
      const uint64_t pair = random.Below(1'000'000);
      ASSERT_EQ(pairs.Insert(pair), plain.insert(pair).second);
      ASSERT_EQ(pairs.size(), plain.size());
    }
  }
}

TEST(KeyedPermutation, IsOneToOneAndRanked) {
  for (const uint32_t size : {1U, 5U, 20U, 21U, 32U, 33U, 1000U}) {
    const uint64_t key = Random(size).UpTo(KeyedPermutation::LastKey(size));
    const KeyedPermutation permutation(size, key);
    std::vector<uint32_t> images;
    images.reserve(size);
    for (uint32_t i = 0; i < size; ++i) images.push_back(permutation(i));
    const std::set distinct(images.begin(), images.end());
    EXPECT_EQ(distinct.size(), size);
    EXPECT_EQ(*distinct.rbegin(), size - 1);
    if (size > KeyedPermutation::kMaxRanked) continue;
    EXPECT_EQ(KeyedPermutation::KeyOf(images), key);
  }
}

void ExpectMinimumGraph(std::string_view property, std::string_view minimum,
                        std::initializer_list<Start> starts = {Start::kRandom, Start::kHuge}) {
  Laboratory laboratory(property);
  for (const Start start : starts) {
    for (uint64_t seed = 1; seed <= 3; ++seed)
      EXPECT_EQ(laboratory.Minimum(seed, start), minimum) << "seed " << seed;
  }
}

constexpr size_t kMany = 20'000;

auto Digraphs() {
  return gen::Graphs({.max_vertices = kMany,
                      .max_edges = kMany,
                      .weights = {{0, 9999}},
                      .simple = false,
                      .self_loops = true,
                      .directed = true});
}

bool HasWeight(const Graph& graph, int64_t weight) {
  return std::any_of(graph.edges.begin(), graph.edges.end(),
                     [&](const Edge& edge) { return edge.w == weight; });
}

CONFUTE_PROPERTY(TwoRareEdges, (const Graph& g), With<"g">(Digraphs())) {
  CONFUTE_CHECK(!HasWeight(g, 4242) || !HasWeight(g, 7777));
}
TEST(Graphs, ShrinkToTwoRareEdges) {
  ExpectMinimumGraph("TwoRareEdges",
                     "{.n = 1, .edges = {{1, 1, 4242}, {1, 1, 7777}}, .directed = true}",
                     {Start::kHuge});
}

CONFUTE_PROPERTY(TwoStepsFromStart, (Source & s)) {
  const Graph g = s.Draw("g", Digraphs());
  const int start = s.Draw("start", gen::Integers(1, g.n));
  std::set<int> next;
  for (const auto& [u, v, w] : g.edges) {
    if (u == start && v != start && *w >= 5000) next.insert(v);
  }
  for (const auto& [u, v, w] : g.edges) CONFUTE_CHECK(!next.contains(u) || v == start || v == u);
}
TEST(Graphs, KeepLaterDrawsOnTheirVertices) {
  Laboratory laboratory("TwoStepsFromStart");
  for (uint64_t seed = 1; seed <= 5; ++seed) {
    EXPECT_THAT(laboratory.Minimum(seed, Start::kHuge),
                ::testing::MatchesRegex(R"(\{.n = 3, .edges = \{\{[^}]*\}, \{[^}]*\}\}, .*)"));
  }
}

CONFUTE_PROPERTY(RareTreeEdge, (const Graph& tree),
                 With<"tree">(gen::Trees({.max_vertices = kMany, .weights = {{0, 9999}}}))) {
  CONFUTE_CHECK(!HasWeight(tree, 4242));
}
TEST(Trees, ShrinkToARareEdge) {
  ExpectMinimumGraph("RareTreeEdge", "{.n = 2, .edges = {{1, 2, 4242}}}", {Start::kHuge});
}

CONFUTE_PROPERTY(QueryAtARareEdge, (Source & s)) {
  const Graph tree = s.Draw("tree", gen::Trees({.max_vertices = kMany, .weights = {{0, 999}}}));
  const auto queries = s.Draw("queries", gen::Many(gen::Integers(1, tree.n), {1, 1000}));
  std::set<int> ends;
  for (const auto& [u, v, w] : tree.edges) {
    if (w == 777) ends.insert({u, v});
  }
  for (const int vertex : queries) CONFUTE_CHECK(!ends.contains(vertex));
}
TEST(Trees, KeepTheEdgesAtQueriedVertices) {
  Laboratory laboratory("QueryAtARareEdge");
  for (uint64_t seed = 1; seed <= 8; ++seed) {
    EXPECT_EQ(laboratory.Minimum(seed, Start::kHuge), "{.n = 2, .edges = {{1, 2, 777}}}; {1}")
        << "seed " << seed;
  }
}

CONFUTE_PROPERTY(RareEdgeAtTheRoot, (const Graph& tree),
                 With<"tree">(gen::Trees({.max_vertices = kMany, .weights = {{0, 99}}}))) {
  for (const auto& [u, v, w] : tree.edges) CONFUTE_CHECK(std::min(u, v) != 1 || w != 77);
}
TEST(Trees, KeepTheirFirstLabel) {
  ExpectMinimumGraph("RareEdgeAtTheRoot", "{.n = 2, .edges = {{1, 2, 77}}}", {Start::kHuge});
}

CONFUTE_PROPERTY(HasNoFork, (const Graph& tree),
                 With<"tree">(gen::Trees({.max_vertices = kMany}))) {
  std::vector<int> degrees(tree.n + 1);
  for (const auto& [u, v, w] : tree.edges) CONFUTE_CHECK(++degrees[u] < 3 && ++degrees[v] < 3);
}
TEST(Trees, ShrinkToAFork) {
  ExpectMinimumGraph("HasNoFork", "{.n = 4, .edges = {{1, 2}, {1, 3}, {1, 4}}}");
}

CONFUTE_PROPERTY(
    HasNoOddCycle, (const Graph& g),
    With<"g">(gen::Graphs({.max_vertices = kMany, .max_edges = kMany + 9, .connected = true}))) {
  CONFUTE_CHECK(confute::testing::IsBipartite(g));
}
TEST(Graphs, ShrinkToATriangle) {
  ExpectMinimumGraph("HasNoOddCycle", "{.n = 3, .edges = {{1, 2}, {1, 3}, {2, 3}}}");
}

CONFUTE_PROPERTY(OneHeavyEdge, (const Graph& g), With<"g">(gen::Trees({.weights = {{0, 99}}}))) {
  CONFUTE_CHECK(g.n < 3 || *g.edges[1].w < 50);
}
TEST(Graphs, SayWhichWeightsMatter) {
  Laboratory laboratory("OneHeavyEdge");
  const std::string text = laboratory.Explain(laboratory.Find(1), 1);
  EXPECT_THAT(text, HasSubstr("g.edges[0].w = 0, or any other generated value"));
  EXPECT_THAT(text, HasSubstr("g.edges[1].w = 50, fails for all tried in [50, 99]"));
}

}  // namespace
}  // namespace confute::internal
