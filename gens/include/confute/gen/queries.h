// Generators of the queries that follow an array: a kind, one index or two, and any further values.
//
//   gen::Queries({.lo = 1, .hi = n, .max_size = 100'000},
//                gen::PointQuery("U", gen::Integers(1, 100)), gen::RangeQuery("Q"))
//
// They shrink towards fewer queries, earlier kinds and lower indices.
#pragma once

#include <confute/gen/many.h>
#include <confute/print.h>
#include <confute/source.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace confute {

// Pass a query to Lines as it is, or use its members for a format with another order or other
// indices.
struct Query {
  using Parameter = std::variant<int64_t, double, std::string>;

  int kind = 1;            // Its place among the kinds, from 1.
  std::string label = {};  // As given to PointQuery or RangeQuery.
  bool is_range = false;   // Whether it came from a RangeQuery.
  int64_t l = 0;
  int64_t r = 0;                           // For a point, the same as l.
  std::vector<Parameter> parameters = {};  // Its further values. A character is a string.

  // "U 3 17", or "1 3 17" for a kind with no label.
  template <class Lines>
  void WriteTokens(Lines& out) const {
    label.empty() ? out.Tokens(kind, l) : out.Tokens(label, l);
    if (is_range) out.Tokens(r);
    for (const Parameter& parameter : parameters) {
      std::visit([&](const auto& value) { out.Tokens(value); }, parameter);
    }
  }
};

template <>
struct ValuePrinter<Query> {
  static std::string Print(const Query& query);
};

namespace gen {

struct QueryOptions {
  int64_t lo = 1;                            // The first index,
  std::optional<int64_t> hi = std::nullopt;  // and the last, which must be given.
  Size min_size = 1;
  Size max_size = internal::kUnbounded;
};

}  // namespace gen

namespace internal {

SizeRange CheckQueries(const gen::QueryOptions& options);
// Sets `l` and `r`.
void DrawIndices(Source& source, const gen::QueryOptions& options, Query& query);

template <class... Gs>
struct QueryKind {
  std::string label;
  bool is_range;
  std::tuple<Gs...> parameters;

  CONFUTE_INTERNAL_UNCOVERED void Draw(Source& source, const gen::QueryOptions& options,
                                       Query& query) const {
    query.label = label;
    query.is_range = is_range;
    DrawIndices(source, options, query);
    std::apply([&](const Gs&... each) { (Add(source.Draw("value", each), query), ...); },
               parameters);
  }

  template <class T>
  CONFUTE_INTERNAL_UNCOVERED static void Add(T value, Query& query) {
    if constexpr (std::is_same_v<T, char>) {
      query.parameters.emplace_back(std::string(1, value));
    } else if constexpr (std::is_integral_v<T>) {
      query.parameters.emplace_back(static_cast<int64_t>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      query.parameters.emplace_back(static_cast<double>(value));
    } else {
      static_assert(std::is_constructible_v<std::string, T>,
                    "A query's values must be integers, floats, characters or strings.");
      query.parameters.emplace_back(std::string(std::move(value)));
    }
  }
};

template <class... Kinds>
class QueryGenerator : public NodeGenerator<QueryGenerator<Kinds...>, Query> {
 public:
  QueryGenerator(const gen::QueryOptions& options, Kinds... kinds)
      : options_(options), kinds_(std::move(kinds)...) {}

  CONFUTE_INTERNAL_UNCOVERED Query DrawNode(Source& source, Tag tag) const {
    const size_t chosen = ChooserOf(source).OpenAlternative(tag, sizeof...(Kinds), /*site=*/0);
    const SpanCloser closer(ChooserOf(source));
    Query query = {.kind = static_cast<int>(chosen) + 1};
    size_t index = 0;
    std::apply(
        [&](const Kinds&... kind) CONFUTE_INTERNAL_UNCOVERED_INLINE {
          ((index++ == chosen ? kind.Draw(source, options_, query) : void()), ...);
        },
        kinds_);
    return query;
  }

 private:
  gen::QueryOptions options_;
  std::tuple<Kinds...> kinds_;
};

}  // namespace internal

namespace gen {

// Kinds of query: "label i values..." and "label l r values...", with l <= r. With an empty label a
// kind is written as its number.
template <Generator... Gs>
auto PointQuery(std::string label = {}, Gs... values) {
  return internal::QueryKind<Gs...>{std::move(label), false, {std::move(values)...}};
}
template <Generator... Gs>
auto RangeQuery(std::string label = {}, Gs... values) {
  return internal::QueryKind<Gs...>{std::move(label), true, {std::move(values)...}};
}

// A std::vector<Query>. Ranges are often one index, the whole, or reach an end.
template <class... Kinds>
auto Queries(const QueryOptions& options, Kinds... kinds) {
  static_assert(sizeof...(Kinds) > 0 && (requires { kinds.is_range; } && ...),
                "gen::Queries takes its options, and then gen::PointQuery and gen::RangeQuery.");
  using One = internal::QueryGenerator<Kinds...>;
  return internal::ManyGenerator<One>(One(options, std::move(kinds)...),
                                      internal::CheckQueries(options));
}

}  // namespace gen
}  // namespace confute
