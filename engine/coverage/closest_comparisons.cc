// Finds the operands with which each blocker came closest to going the other way, and the value of
// the case that they come from.

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/choice/edit.h"
#include "engine/choice/integers.h"
#include "engine/coverage/blockers.h"
#include "engine/process/interrupt.h"
#include "engine/support/bytes.h"
#include "engine/support/format.h"
#include "engine/support/literals.h"

namespace confute::internal {
namespace {

constexpr Duration kTimeForOperands = std::chrono::seconds(20);
constexpr Duration kTimeForArguments = std::chrono::seconds(10);
constexpr Duration kVariantTimeLimit = std::chrono::seconds(1);
constexpr size_t kMaxVariantsPerBlocker = 300;
constexpr size_t kMaxBytesPerString = 48;

// One time that a blocker's comparison was made.
struct Sighting {
  bool operator==(const Sighting&) const = default;

  uint64_t distance = UINT64_MAX;
  bool is_text = false;
  bool is_switch = false;
  bool is_left_constant = false;
  int64_t left = 0;
  int64_t right = 0;
  uint8_t width = 0;
  std::string left_text = {};
  std::string right_text = {};
};

// The hooks do not say whether numbers are signed. Unless a value that feeds them does, a byte is
// taken as unsigned, and a wider number as signed.
enum class OperandSign : uint8_t { kGuessed, kSigned, kUnsigned };
constexpr OperandSign kOperandSigns[] = {OperandSign::kGuessed, OperandSign::kSigned,
                                         OperandSign::kUnsigned};

// A number whose sign is a guess is in hexadecimal, unless it is small either way.
std::string SpellOperand(int64_t number, uint8_t width, OperandSign sign) {
  const uint64_t bits = static_cast<uint64_t>(number) & (UINT64_MAX >> (64 - 8 * width));
  if (sign == OperandSign::kUnsigned) return Format("{}", bits);
  return sign == OperandSign::kGuessed && number < INT8_MIN ? Format("{:#x}", bits)
                                                            : Format("{}", number);
}

void AddNumbers(const ComparisonSite& site, OperandSign sign, std::vector<Sighting>& sightings) {
  const bool is_signed =
      sign == OperandSign::kGuessed ? site.width > 1 : sign == OperandSign::kSigned;
  const auto add = [&](uint64_t left_bits, uint64_t right_bits) {
    const uint64_t left = is_signed ? SignExtend(left_bits, site.width) : left_bits;
    const uint64_t right = is_signed ? SignExtend(right_bits, site.width) : right_bits;
    const bool is_less =
        is_signed ? static_cast<int64_t>(left) < static_cast<int64_t>(right) : left < right;
    sightings.push_back({is_less ? right - left : left - right, false, site.cases != nullptr,
                         site.left_is_constant, static_cast<int64_t>(left),
                         static_cast<int64_t>(right), site.width});
  };
  for (const Operands operands : site.operands()) {
    if (site.cases == nullptr) add(operands.left, operands.right);
    for (const uint64_t label : site.labels()) add(label, operands.right);
  }
}

// The test of what strcmp returned is logged too, but the strings say more.
std::vector<Sighting> SightingsOf(const Blocker& blocker, const ComparisonLog& log,
                                  OperandSign sign) {
  std::vector<Sighting> sightings;
  bool has_numbers = false;
  for (const uintptr_t address : blocker.return_addresses) {
    const uintptr_t place = address - reinterpret_cast<uintptr_t>(&comparison_log);
    if (const ComparisonSite* const site = log.Find(place)) {
      if (std::exchange(has_numbers, true)) break;
      AddNumbers(*site, sign, sightings);
    }
    for (const TextComparison& text : log.texts()) {
      if (text.address != place) continue;
      const std::string_view left = text.left();
      const std::string_view right = text.right();
      const auto shared =
          std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
      std::erase_if(sightings, [](const Sighting& each) { return !each.is_text; });
      sightings.push_back({.distance = std::max(left.size(), right.size()) - shared,
                           .is_text = true,
                           .left_text = std::string(left),
                           .right_text = std::string(right)});
    }
    if (!sightings.empty() && sightings.front().is_text) break;
  }
  return sightings;
}

class ClosestFinder {
 public:
  ClosestFinder(Runner& runner, const DiagnosisOptions& options)
      : runner_(runner), options_(options) {}

  void Run(std::vector<Blocker>& blockers, const std::vector<CorpusInput>& corpus) {
    std::vector<std::map<OperandSign, Record>> records(blockers.size());
    Clock::time_point deadline = Clock::now() + kTimeForOperands;
    for (const CorpusInput& entry : corpus) {
      if (entry.is_slow || Clock::now() > deadline || IsInterrupted()) continue;
      const ComparisonLog& log = LogOf(entry.input, options_.time_limit);
      for (size_t i = 0; i < blockers.size(); ++i) {
        for (const OperandSign sign : kOperandSigns) {
          for (const Sighting& sighting : SightingsOf(blockers[i], log, sign))
            records[i][sign].Add(sighting, entry);
        }
      }
    }
    deadline = Clock::now() + kTimeForArguments;
    for (size_t i = 0; i < blockers.size(); ++i) {
      const auto describe = [&](OperandSign sign) {
        const auto [sighting, entry] = records[i][sign].Closest();
        if (entry == nullptr) return;
        blockers[i].closest = Describe(sighting, *entry, sign);
        blockers[i].closest->is_constant = !records[i][sign].varies && corpus.size() > 1;
        FindArgument(blockers[i], sighting, *entry, sign, deadline);
      };
      describe(OperandSign::kGuessed);
      if (!blockers[i].closest || !blockers[i].closest->argument) continue;
      const ValueOfCase& argument = *blockers[i].closest->argument;
      if (const Node node = argument.printed.tree[argument.node]; node.kind == Kind::kInteger)
        describe(node.Has(kSigned) ? OperandSign::kSigned : OperandSign::kUnsigned);
    }
  }

 private:
  // The closest sighting, for each case of a switch. A case that was ever equal is not the
  // obstacle.
  struct Record {
    void Add(const Sighting& sighting, const CorpusInput& entry) {
      auto& [best, source] = by_case[sighting.is_switch ? sighting.left : 0];
      varies |= source != nullptr && sighting != best;
      if (source == nullptr ||
          std::pair(!sighting.is_text, sighting.distance) < std::pair(!best.is_text, best.distance))
        std::tie(best, source) = std::pair(sighting, &entry);
    }
    std::pair<Sighting, const CorpusInput*> Closest() const {
      std::pair<Sighting, const CorpusInput*> closest = {};
      for (const auto& [label, seen] : by_case) {
        const bool was_taken = seen.first.is_switch && seen.first.distance == 0;
        if (!was_taken && seen.first.distance <= closest.first.distance) closest = seen;
      }
      return closest;
    }

    std::map<int64_t, std::pair<Sighting, const CorpusInput*>> by_case;
    bool varies = false;
  };

  const ComparisonLog& LogOf(const RunnerInput& input, Duration time_limit) {
    runner_.memory().comparisons.Clear();
    runner_.Run(input, {.time_limit = time_limit, .log_comparisons = true});
    return runner_.memory().comparisons;
  }

  static ClosestComparison Describe(const Sighting& seen, const CorpusInput& entry,
                                    OperandSign sign) {
    if (seen.is_text)
      return {QuoteBytes(seen.left_text), QuoteBytes(seen.right_text), false, entry.file};
    const auto [left, right] =
        seen.is_left_constant ? std::pair(seen.right, seen.left) : std::pair(seen.left, seen.right);
    return {SpellOperand(left, seen.width, sign), SpellOperand(right, seen.width, sign),
            seen.is_switch, entry.file};
  }

  // Small changes to one value each, the likeliest first: those to a value that equals an operand.
  static std::vector<std::pair<NodeId, Case>> VariantsOf(const Tree& tree, const Sighting& seen) {
    std::vector<std::pair<NodeId, Case>> variants;
    for (const bool is_likely : {true, false}) {
      const auto add = [&](NodeId id, uint64_t value, const auto& make_edit) {
        const bool is_operand =
            value == static_cast<uint64_t>(seen.right) ||
            (value == static_cast<uint64_t>(seen.left) && !seen.is_left_constant);
        if (is_operand == is_likely && variants.size() < kMaxVariantsPerBlocker)
          variants.emplace_back(id, make_edit().Build());
      };
      for (NodeId id = 0; id < tree.size() && variants.size() < kMaxVariantsPerBlocker; ++id) {
        const Node& node = tree[id];
        for (const uint64_t other : {node.value - 1, node.value + 1}) {
          if (node.IsWhole() && InRange(node, other))
            add(id, node.value, [&] { return Edit(tree).Set(id, other); });
        }
        if (node.kind == Kind::kList && node.extent > 1)
          add(id, tree.Children(id).size(), [&] { return Edit(tree).Erase(id + 1); });
        if (node.kind != Kind::kString) continue;
        const std::string text(tree.TextOf(id));
        add(id, text.size(), [&] {
          return Edit(tree).SetText(id, text.size() < node.hi
                                            ? text + "a"
                                            : text.substr(std::min<size_t>(1, text.size())));
        });
        const size_t found = seen.is_text
                                 ? std::min(text.find(seen.left_text), text.find(seen.right_text))
                                 : std::string::npos;
        for (size_t at = 0, count = 0; at < text.size() && count < kMaxBytesPerString; ++at) {
          const size_t before = variants.size();
          add(id, at == found ? seen.right : static_cast<uint8_t>(text[at]), [&] {
            return Edit(tree).SetText(
                id, std::string(text).replace(at, 1, 1, static_cast<char>(text[at] ^ 1)));
          });
          count += variants.size() - before;
        }
      }
    }
    return variants;
  }

  // A value feeds the comparison if changing it gives other operands, in as many comparisons.
  void FindArgument(Blocker& blocker, const Sighting& seen, const CorpusInput& entry,
                    OperandSign sign, Clock::time_point deadline) {
    if (Clock::now() > deadline || IsInterrupted()) return;
    RunOptions describing = DescribingRun(runner_.property(), options_.time_limit);
    describing.fresh = false;
    PrintedCase printed = ToPrintedCase(runner_.RunInput(entry.input, describing));
    const auto sightings_of = [&](CaseView view) {
      return SightingsOf(blocker, LogOf(EditedCase{view}, kVariantTimeLimit), sign);
    };
    const std::vector<Sighting> usual = sightings_of(printed.tree.view());
    for (const auto& [id, variant] : VariantsOf(printed.tree, seen)) {
      if (Clock::now() > deadline || IsInterrupted()) return;
      const std::vector<Sighting> now = sightings_of(variant);
      if (now.size() != usual.size() || now == usual) continue;
      // An address or a clock changes by itself.
      if (sightings_of(printed.tree.view()) != usual) return;
      blocker.closest->bound = BoundInTheWay(printed.tree, id, seen, now, usual);
      blocker.closest->argument = {std::move(printed), id};
      return;
    }
  }

  static std::optional<ClosestComparison::Bound> BoundInTheWay(const Tree& tree, NodeId id,
                                                               const Sighting& seen,
                                                               const std::vector<Sighting>& now,
                                                               const std::vector<Sighting>& usual) {
    const Node& node = tree[id];
    const bool is_size = node.kind == Kind::kString || node.kind == Kind::kList;
    if (seen.is_text || (!is_size && node.kind != Kind::kInteger)) return std::nullopt;
    const auto own = static_cast<int64_t>(node.kind == Kind::kString ? node.text_size()
                                          : is_size                  ? tree.Children(id).size()
                                                                     : node.value);
    // The operand must be the value itself, and so have moved with it by one.
    const auto [before, after] = std::mismatch(usual.begin(), usual.end(), now.begin());
    const bool is_right = before->right != after->right;
    const auto step =
        static_cast<uint64_t>(is_right ? after->right : after->left) - static_cast<uint64_t>(own);
    if ((is_right ? before->right : before->left) != own || (step != 1 && step != UINT64_MAX))
      return std::nullopt;
    const int64_t wanted = is_right ? seen.left : seen.right;
    const auto lo = static_cast<int64_t>(node.lo);
    const auto hi = static_cast<int64_t>(node.hi);
    // A bound that equals the other operand is in the way only if that was met and did not do.
    const bool is_beyond =
        wanted > hi || wanted < lo || (seen.distance == 0 && (wanted == hi || wanted == lo));
    const bool is_signed = !is_size && node.Has(kSigned);
    if (lo > hi || !is_beyond || (is_size && wanted == 0) || (!is_signed && wanted < 0))
      return std::nullopt;
    return {{is_size, wanted >= hi, Format("{}", wanted >= hi ? hi : lo), Format("{}", wanted)}};
  }

  Runner& runner_;
  const DiagnosisOptions& options_;
};

}  // namespace

void FindClosestComparisons(std::vector<Blocker>& blockers, Runner& runner,
                            const std::vector<CorpusInput>& corpus,
                            const DiagnosisOptions& options) {
  if (!blockers.empty()) ClosestFinder(runner, options).Run(blockers, corpus);
}

}  // namespace confute::internal
