// Generators of pure functions. A result is drawn the first time that the function is called with
// some arguments, and a report lists those calls: `is_open(3) = true`. Each shrinks on its own.
#pragma once

#include <confute/gen/any.h>
#include <confute/source.h>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace confute {
namespace internal {

// Names the calls of one generated function. Their results are drawn from `source` later, while the
// property's body runs.
class CallNamer {
 public:
  CallNamer(Source& source, Tag tag);

  // Returns a name such as "is_open(3)". `arguments` holds the arguments, printed as a tuple.
  std::string NameOf(const Printer& arguments) const;
  Label LabelOf(const std::string& call) const;
  Source& source() const { return source_; }

 private:
  Source& source_;
  std::string name_;
  uint32_t label_;
};

template <class Signature, class G>
class FunctionGenerator;

template <class Result, class... Arguments, class G>
class FunctionGenerator<Result(Arguments...), G>
    : public NodeGenerator<FunctionGenerator<Result(Arguments...), G>,
                           std::function<Result(Arguments...)>> {
 public:
  explicit FunctionGenerator(G results) : results_(std::move(results)) {}

  CONFUTE_INTERNAL_UNCOVERED std::function<Result(Arguments...)> DrawNode(Source& source,
                                                                          Tag tag) const {
    return Function{std::make_shared<Table>(Table{CallNamer(source, tag), results_, {}})};
  }

 private:
  struct Table {
    CallNamer namer;
    G results;
    std::map<std::string, std::remove_cvref_t<Result>> known;
  };

  // Copies share their table. Its keys are the printed arguments, which need no hash or order.
  struct Function {
    [[gnu::flatten]] CONFUTE_INTERNAL_UNCOVERED Result
    operator()(const std::remove_reference_t<Arguments>&... arguments) const {
      Printer printer;
      Print(std::tie(arguments...), printer);
      const std::string call = table->namer.NameOf(printer);
      auto found = table->known.find(call);
      if (found == table->known.end()) {
        auto result = table->namer.source().Draw(table->namer.LabelOf(call), table->results);
        found = table->known.emplace(call, std::move(result)).first;
      }
      return found->second;
    }

    std::shared_ptr<Table> table;
  };

  G results_;
};

}  // namespace internal

namespace gen {

// A std::function whose results come from `results`: Functions<int(char)>(Integers(0, 9)).
// It may be called only while its case runs, and by one thread at a time.
template <class Signature, class G>
auto Functions(G results) {
  static_assert(std::is_function_v<Signature> && Generator<G>,
                "gen::Functions needs a signature and a generator of results, as in "
                "Functions<int(char)>(gen::Any<int>()).");
  using Result = std::remove_cvref_t<typename std::function<Signature>::result_type>;
  auto converted = internal::Converted<Result>(std::move(results));
  return internal::FunctionGenerator<Signature, decltype(converted)>(std::move(converted));
}

}  // namespace gen

template <class Result, class... Arguments>
struct DefaultGenerator<std::function<Result(Arguments...)>> {
  static auto Get() {
    if constexpr (std::is_void_v<Result>) {
      return gen::Just(std::function<void(Arguments...)>([](const auto&...) {}));
    } else {
      return gen::Functions<Result(Arguments...)>(gen::Any<std::remove_cvref_t<Result>>());
    }
  }
};

}  // namespace confute
