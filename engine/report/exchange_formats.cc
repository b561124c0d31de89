#include "engine/report/exchange_formats.h"

#include <chrono>
#include <set>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/report/failure_details.h"
#include "engine/report/json.h"
#include "engine/report/measures.h"
#include "engine/report/text_report.h"
#include "engine/support/abridge.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::string FileUri(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const unsigned char c : path) {
    const bool is_plain =
        absl::ascii_isalnum(c) ||
        std::string_view("/-._~").find(static_cast<char>(c)) != std::string_view::npos;
    uri += is_plain ? std::string(1, static_cast<char>(c)) : Format("%{:02X}", c);
  }
  return uri;
}

// Square brackets would make a link.
Json SarifMessage(const std::string& text) {
  return {{"text", absl::StrReplaceAll(text, {{"[", "\\["}, {"]", "\\]"}})}};
}

Json SarifLocation(const Frame& frame) {
  Json location;
  location["physicalLocation"]["artifactLocation"]["uri"] = FileUri(frame.file);
  location["physicalLocation"]["region"]["startLine"] = frame.line;
  if (!frame.function.empty())
    location["logicalLocations"].emplace_back()["fullyQualifiedName"] = frame.function;
  return location;
}

Json SarifResult(const Property& property, const Bug& bug) {
  std::vector<Frame> frames = bug.failure.stack;
  std::erase_if(frames, [](const Frame& frame) { return frame.file.empty() || frame.line <= 0; });
  auto own = absl::c_find_if(
      frames, [&](const Frame& frame) { return frame.Location() == bug.failure.location; });
  if (own == frames.end()) own = frames.begin();
  // Code scanning refuses a result with no place, so the property's own line is the last resort.
  Frame place;
  place.file = property.file;
  place.line = std::max(property.line, 1);

  Json result = {{"ruleId", std::string(NameOf(bug.failure.kind))}, {"level", "error"}};
  result["message"] =
      SarifMessage(FormatHeadline(property.name, bug.failure) +
                   FormatCall(property.name, NoteValues(bug.printed, bug.explanation)));
  result["locations"].push_back(SarifLocation(frames.empty() ? place : *own));
  for (const Frame& frame : frames)
    result["stacks"][0]["frames"].emplace_back()["location"] = SarifLocation(frame);
  result["partialFingerprints"]["confuteBug/v1"] = Format("{}/{}", property.name, bug.failure.id);
  result["properties"] = {{"property", property.name},
                          {"severity", std::string(SeverityOf(bug.failure).level)},
                          {"file", bug.file}};
  return result;
}

Json Observation(const Property& property, const SurveyedCase& surveyed, std::string_view origin,
                 double run_start) {
  const std::vector<NotedValue> values = NoteValues(surveyed.printed);
  Json json = {{"type", "test_case"}, {"property", property.name}, {"run_start", run_start}};
  json["status"] = surveyed.verdict == Verdict::kPassed   ? "passed"
                   : surveyed.verdict == Verdict::kFailed ? "failed"
                                                          : "gave_up";
  json["status_reason"] = surveyed.verdict == Verdict::kPassed ? "" : surveyed.reason;
  json["representation"] = FormatCall(property.name, values);
  json["arguments"] = json["features"] = json["timing"] = json["metadata"] = Json::object();
  for (const NotedValue& value : values) json["arguments"][value.name] = AbridgedValue(value.text);
  json["how_generated"] = std::string(origin);
  for (const auto& [name, text, number] : MeasuresOf(surveyed.printed))
    json["features"][name] = number ? Json(*number) : Json(text);
  for (const std::string& label : surveyed.labels) json["features"][label] = "";
  json["coverage"] = nullptr;
  if (surveyed.time > Duration())
    json["timing"]["execute:test"] = std::chrono::duration<double>(surveyed.time).count();
  return json;
}

}  // namespace

std::string FormatSarif(std::span<const PropertyReport> reports) {
  Json run;
  run["tool"]["driver"] = {{"name", "Confute"}, {"rules", Json::array()}};
  run["results"] = Json::array();
  std::set<std::string_view> kinds;
  for (const PropertyReport& report : reports) {
    for (const Bug& bug : report.AllBugs()) {
      run["results"].push_back(SarifResult(report.property, bug));
      kinds.insert(NameOf(bug.failure.kind));
    }
  }
  for (const std::string_view kind : kinds) {
    Json& rule = run["tool"]["driver"]["rules"].emplace_back();
    rule["id"] = std::string(kind);
    rule["shortDescription"]["text"] = Format("A generated input fails: {}", kind);
  }
  Json log = {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return ToText(log);
}

std::string FormatPbtStats(std::span<const PropertyReport> reports, std::string_view origin) {
  const double now =
      std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
  std::string lines;
  for (const PropertyReport& report : reports) {
    for (const SurveyedCase& surveyed : report.cases)
      lines += ToText(Observation(report.property, surveyed, origin, now), -1);
    for (const Bug& bug : report.AllBugs())
      lines += ToText(
          Observation(report.property, {Verdict::kFailed, bug.failure.message, bug.printed, {}, {}},
                      "the reported case of a bug", now),
          -1);
  }
  return lines;
}

}  // namespace confute::internal
