#include "engine/report/json_report.h"

#include "engine/failure/bad_access.h"
#include "engine/report/blocker_report.h"
#include "engine/report/byte_map_report.h"
#include "engine/report/check_report.h"
#include "engine/report/failure_details.h"
#include "engine/report/json.h"
#include "engine/report/text_report.h"
#include "engine/report/values.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr int kJsonFormat = 1;

// Defined below, so that it sees the ToJson of every item.
template <class Items>
Json ListOf(const Items& items);

Json ToJson(const ByteSpan& span) { return {{"begin", span.begin}, {"end", span.end}}; }

Json ToJson(const MarkedSpan& marked) {
  Json json = ToJson(marked.span);
  json["role"] = std::string(NameOf(marked.role));
  if (!marked.of.empty()) json["of"] = ListOf(marked.of);
  return json;
}

Json ToJson(const FreePart& part) {
  Json json = ToJson(part.span);
  json["rule"] = part.rule;
  return json;
}

Json ToJson(const NotedValue& value) {
  Json json = {
      {"name", value.name}, {"type", value.type}, {"text", value.text}, {"free", value.is_free}};
  if (value.is_inner) json["inner"] = true;
  if (value.failing_range) json["failing_range"] = *value.failing_range;
  if (value.free_tail)
    json["free_tail"] = {{"start", value.free_tail->start},
                         {"any_size", value.free_tail->any_size}};
  if (!value.must_equal.empty()) json["must_equal"] = value.must_equal;
  if (value.pattern) {
    json["pattern"] = value.pattern->text;
    json["free_parts"] = ListOf(value.pattern->parts);
  }
  if (value.byte_map) {
    json["bytes"] = ListOf(value.byte_map->spans);
    if (!value.checksums_in.empty()) json["checksums_in"] = value.checksums_in;
    if (const std::optional<std::string>& passing = value.byte_map->nearest_passing) {
      std::string hex;
      for (const unsigned char byte : *passing) hex += Format("{:02x}", byte);
      json["nearest_passing_hex"] = hex;
    }
  }
  if (!value.parts.empty()) json["parts"] = ListOf(value.parts);
  return json;
}

Json ToJson(const Frame& frame) {
  return {{"function", frame.function}, {"file", frame.file}, {"line", frame.line}};
}

Json ToJson(const TraceLine& line) {
  Json json;
  if (line.thread != kMainThread && line.thread != kOtherThreads) json["thread"] = line.thread;
  json["text"] = line.text;
  if (!line.location.empty()) json["location"] = line.location;
  return json;
}

Json ToJson(const BadAccess& access) {
  Json json = Json::object();
  if (access.type != BadAccess::Type::kUnknown) json["type"] = std::string(NameOf(access.type));
  if (access.size != 0) json["size"] = access.size;
  if (access.region == BadAccess::Region::kUnknown) {
    json["address"] = access.address.value_or(0);
    return json;
  }
  json["region"] = std::string(NameOf(access.region));
  if (!access.variable.view().empty()) json["variable"] = std::string(access.variable.view());
  json["block_size"] = access.block_size;
  json["offset"] = access.Offset();
  json["distance"] = access.Distance();
  return json;
}

Json ToJson(const SourceLine& line) { return {{"line", line.number}, {"text", line.text}}; }

Json ToJson(const FlakyFile& file) {
  return {{"file", file.path},
          {"failed_runs", file.rate.failures},
          {"runs", file.rate.runs},
          {"message", file.failure.message},
          {"location", file.failure.location}};
}

Json ToJson(const Unreadable& file) { return {{"file", file.path}, {"reason", file.reason}}; }

Json ToJson(const PastFailure& past) {
  return {{"id", past.failure.id},
          {"kind", std::string(NameOf(past.failure.kind))},
          {"message", past.failure.message},
          {"location", past.failure.location},
          {"inputs", past.files}};
}

Json ToJson(const Blocker& blocker) {
  Json json = ToJson(blocker.place);
  json["location"] = blocker.place.Location();
  json["lines_behind"] = blocker.lines_behind;
  json["functions_behind"] = blocker.functions_behind;
  if (const std::optional<ClosestComparison>& closest = blocker.closest) {
    json["operands"] = Json::array({closest->left, closest->right});
    if (!closest->file.empty()) json["input"] = closest->file;
    if (closest->argument) json["argument"] = NameOf(*closest->argument);
  }
  return json;
}

template <class Items>
Json ListOf(const Items& items) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(ToJson(item));
  return list;
}

Json ToJson(const Property& property, const Bug& bug) {
  Json json;
  json["id"] = bug.failure.id;
  json["kind"] = std::string(NameOf(bug.failure.kind));
  json["message"] = bug.failure.message;
  json["location"] = bug.failure.location;
  json["file"] = bug.file;
  if (!bug.document_file.empty()) json["document"] = bug.document_file;
  if (!bug.attachment_files.empty()) json["attachments"] = bug.attachment_files;
  json["inputs"] = bug.inputs;
  if (bug.second) json["fixed"] = bug.second->is_fixed();
  if (bug.second && !bug.second->is_comparable()) json["not_comparable"] = bug.second->reason;
  json["shrink_calls"] = bug.calls.last_gain;
  json["total_calls"] = bug.calls.total;
  json["finished"] = bug.is_finished;
  json["reproducible"] = bug.is_reproducible;
  json["failed_runs"] = bug.rate.failures;
  json["runs"] = bug.rate.runs;
  json["values"] = ListOf(NoteValues(bug.printed, bug.explanation));
  if (bug.explanation.together != Together::kUntested) {
    json["free_together"] = bug.explanation.together == Together::kAlwaysFails;
  }
  if (const std::string& schedule = bug.printed.tree.content().schedule; !schedule.empty())
    json["schedule"] = schedule;
  if (!bug.trace.empty()) json["trace"] = ListOf(bug.trace);
  json["severity"] = std::string(SeverityOf(bug.failure).level);
  if (bug.failure.access.address) json["access"] = ToJson(WithGlobal(bug.failure.access));
  json["source"] = ListOf(SourceAround(bug.failure));
  json["stack"] = ListOf(bug.failure.stack);
  if (!bug.failure.allocated.empty()) json["allocated"] = ListOf(bug.failure.allocated);
  if (!bug.failure.freed.empty()) json["freed"] = ListOf(bug.failure.freed);
  if (!bug.failure.earlier.empty()) json["earlier_access"] = ListOf(bug.failure.earlier);
  json["suspicious_lines"] = ListOf(bug.explanation.suspicious_lines);
  if (!bug.explanation.suspicious_lines.empty()) {
    json["suspicious_runs"] = {{"failing", bug.explanation.suspicious_runs.failing},
                               {"passing", bug.explanation.suspicious_runs.passing}};
  }
  json["regression"] = DraftRegression(property, bug);
  if (!bug.failed_regression.empty()) json["failed_regression"] = bug.failed_regression;
  if (!bug.misfit.empty()) json["misfit"] = bug.misfit;
  return json;
}

Json ToJson(const Property& property, std::span<const Bug> bugs) {
  Json json;
  json["format"] = kJsonFormat;
  json["property"] = property.name;
  json["failures"] = Json::array();
  for (const Bug& bug : bugs) json["failures"].push_back(ToJson(property, bug));
  return json;
}

Json ToJson(const Totals& totals) {
  const auto seconds = [](Duration time) {
    return static_cast<double>(time / std::chrono::milliseconds(1)) / 1000;
  };
  const auto& [runs, rejected, edges, corpus] = totals.counts;
  return {{"seconds", seconds(totals.time)},
          {"runs", runs},
          {"rejected", rejected},
          {"edges", edges},
          {"corpus", corpus},
          {"seconds_since_gain", seconds(totals.SinceLastGain())}};
}

void AddCoverage(const CoverageAnalysis& analysis, Json& json) {
  const LineCoverage& coverage = analysis.coverage;
  json["coverage"] = {{"inputs", coverage.inputs},
                      {"failing_inputs", coverage.failing_inputs},
                      {"reached_lines", coverage.CountReached()},
                      {"lines", coverage.CountMeasured()}};
  json["blockers"] = ListOf(analysis.blockers);
  json["obstacles"] = DescribeObstacles(analysis);
}

Json ToJson(const PropertyReport& report) {
  Json json = ToJson(report.property, report.AllBugs());
  if (report.triage) {
    json["passing"] = report.triage->passing;
    json["flaky"] = ListOf(report.triage->flaky);
    json["unreadable"] = ListOf(report.triage->unreadable);
  }
  if (report.totals) {
    json["totals"] = ToJson(*report.totals);
    json["no_longer_failing"] = ListOf(report.no_longer_failing);
  }
  if (report.analysis) AddCoverage(*report.analysis, json);
  if (!report.error.empty()) json["error"] = report.error;
  return json;
}

}  // namespace

std::string FormatJson(const Property& property, std::span<const Bug> bugs,
                       std::span<const PrintedCase> cases) {
  Json json = ToJson(property, bugs);
  for (const PrintedCase& printed : cases)
    json["cases"].emplace_back()["values"] = ListOf(NoteValues(printed));
  return ToText(json);
}

std::string FormatJson(std::span<const PropertyReport> reports) {
  if (reports.size() == 1) return ToText(ToJson(reports.front()));
  Json json = {{"format", kJsonFormat}};
  for (const PropertyReport& report : reports) json["properties"].push_back(ToJson(report));
  return ToText(json);
}

std::string FormatJson(const Property& property, const CheckResult& result,
                       std::span<const JsonField> more) {
  Json json = ToJson(property, result.bugs);
  if (result.order == Sweep::Order::kEnumerated) json["finished"] = result.end == CheckEnd::kProof;
  json["ended_by"] = std::string(NameOf(result.end));
  json["passed"] = result.passed;
  json["rejected"] = result.rejected;
  json["replayed"] = result.replayed;
  json["seed"] = result.seed;
  for (const auto& [name, text] : more) json[name] = text;
  return ToText(json);
}

}  // namespace confute::internal
