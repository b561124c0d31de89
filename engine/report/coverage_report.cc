#include "engine/report/coverage_report.h"

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/failure/source_files.h"
#include "engine/report/blocker_report.h"
#include "engine/report/html.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// A page with more lines than this starts with its files folded.
constexpr size_t kMaxUnfoldedLines = 1500;

struct Tally {
  void Add(bool is_reached) {
    ++all;
    reached += is_reached ? 1 : 0;
  }
  size_t reached = 0;
  size_t all = 0;
};

struct FileCoverage {
  struct Function {
    bool is_reached = false;
    Tally lines;
  };

  std::map<int, bool> lines;
  // By first line and name, so that the instances of a template are one.
  std::map<std::pair<int, std::string>, Function> functions;
  Tally line_tally;
  Tally function_tally;
};

std::map<std::string, FileCoverage> ByFile(const ProgramMap& map, const LineCoverage& coverage) {
  using State = LineCoverage::State;
  std::map<std::string, FileCoverage> files;
  const auto function_of = [&](uint32_t id) -> FileCoverage::Function& {
    const ProgramMap::Line& first = map.lines[map.functions[id].first_line];
    return files[map.files[first.file]].functions[{first.number, map.functions[id].name}];
  };
  for (uint32_t id = 0; id < map.functions.size(); ++id) {
    if (coverage.functions[id] != State::kLeftOut)
      function_of(id).is_reached |= coverage.functions[id] == State::kReached;
  }
  for (LineId id = 0; id < map.lines.size(); ++id) {
    if (coverage.lines[id] == State::kLeftOut) continue;
    const auto [file, number, function] = map.lines[id];
    const bool is_reached = files[map.files[file]].lines[number] =
        coverage.lines[id] == State::kReached;
    files[map.files[file]].line_tally.Add(is_reached);
    if (coverage.functions[function] != State::kLeftOut)
      function_of(function).lines.Add(is_reached);
  }
  for (auto& [path, file] : files) {
    for (const auto& [key, function] : file.functions) file.function_tally.Add(function.is_reached);
  }
  return files;
}

std::string TallyCell(const Tally& tally) {
  return Format("<td class=\"number\">{} of {}", tally.reached, tally.all);
}

// The folder that all the files are in, with its slash.
size_t LengthOfCommonFolder(const std::map<std::string, FileCoverage>& files) {
  if (files.empty()) return 0;
  const std::string& first = files.begin()->first;
  const auto common =
      static_cast<size_t>(absl::c_mismatch(first, files.rbegin()->first).first - first.begin());
  return std::string_view(first).substr(0, common).rfind('/') + 1;
}

std::string FunctionTable(const FileCoverage& file) {
  std::string html =
      "<details><summary>Functions</summary>\n<table>\n<tr><th>Function<th class=\"number\">At "
      "line<th class=\"number\">Lines reached\n";
  for (const auto& [key, function] : file.functions) {
    html += Format("<tr><td{}>{}<td class=\"number\">{}{}\n",
                   function.is_reached ? "" : " class=\"open\"", ForHtml(key.second), key.first,
                   TallyCell(function.lines));
  }
  return html + "</table></details>\n";
}

std::string SourceListing(const std::string& path, const FileCoverage& file,
                          const std::vector<Blocker>& blockers) {
  std::vector<std::string> source = ReadSource(path);
  const bool has_source = !source.empty();
  if (!file.lines.empty())
    source.resize(std::max<size_t>(source.size(), file.lines.rbegin()->first));
  std::map<int, size_t> anchors;
  for (size_t i = 0; i < blockers.size(); ++i) {
    if (blockers[i].place.file == path) anchors[blockers[i].place.line] = i + 1;
  }
  std::string html = has_source ? ""
                                : "<p>This file is missing, or was changed after the build, so "
                                  "only the numbers of its lines are shown.</p>\n";
  html += "<pre class=\"source\">";
  for (int number = 1; std::cmp_less_equal(number, source.size()); ++number) {
    const auto line = file.lines.find(number);
    const std::string text = ForHtml(source[number - 1]);
    if (line == file.lines.end()) {
      if (has_source) html += Format("{:>6}   {}\n", number, text);
      continue;
    }
    html += Format("<{0}{1}>{2:>6} {3} {4}</{0}>\n", line->second ? "ins" : "del",
                   anchors.contains(number) ? Format(" id=\"blocker-{}\"", anchors[number]) : "",
                   number, line->second ? '+' : '-', text);
  }
  return html + "</pre>\n";
}

}  // namespace

std::string FormatLcov(const ProgramMap& map, const LineCoverage& coverage) {
  std::string text(kLcovStart);
  for (const auto& [path, file] : ByFile(map, coverage)) {
    if (path.find('\n') != std::string::npos) continue;  // The format cannot hold it.
    text += Format("SF:{}\n", path);
    std::set<std::string> names;
    for (const auto& [key, function] : file.functions) {
      // lcov tells overloads apart only by their names.
      const auto& [line, own_name] = key;
      const std::string name =
          names.insert(own_name).second ? own_name : Format("{}:{}", own_name, line);
      text += Format("FN:{0},{1}\nFNDA:{2:d},{1}\n", line, name, function.is_reached);
    }
    text += Format("FNF:{}\nFNH:{}\n", file.function_tally.all, file.function_tally.reached);
    for (const auto& [number, is_reached] : file.lines)
      text += Format("DA:{},{:d}\n", number, is_reached);
    text += Format("LF:{}\nLH:{}\nend_of_record\n", file.line_tally.all, file.line_tally.reached);
  }
  return text;
}

std::string FormatCoverageHtml(std::string_view property, const ProgramMap& map,
                               const CoverageAnalysis& analysis) {
  const std::map<std::string, FileCoverage> files = ByFile(map, analysis.coverage);
  const size_t folder = LengthOfCommonFolder(files);
  std::string table =
      "<table>\n<tr><th>File<th class=\"number\">Lines reached<th class=\"number\">Functions\n";
  std::string listings;
  size_t number = 0;
  for (const auto& [path, file] : files) {
    table +=
        Format("<tr><td><a href=\"#file-{}\">{}</a>{}{}\n", ++number, ForHtml(path.substr(folder)),
               TallyCell(file.line_tally), TallyCell(file.function_tally));
    listings += Format(
        "<details{}><summary>{}</summary>\n<div "
        "id=\"file-{}\">{}<h3>Source</h3>\n{}</div></details>\n",
        map.lines.size() <= kMaxUnfoldedLines ? " open" : "", ForHtml(path), number,
        FunctionTable(file), SourceListing(path, file, analysis.blockers));
  }
  return WholePage(Format("Coverage of {}", property),
                   Format("<p>{}</p>\n{}</table>\n{}<section>\n<h2>Files</h2>\n<p>A line with + "
                          "was reached, and one with - was not. The others have no code of their "
                          "own in this build.</p>\n{}</section>\n",
                          FormatLineTotals(analysis.coverage), table,
                          BlockersHtml(analysis, /*has_links=*/true), listings));
}

}  // namespace confute::internal
