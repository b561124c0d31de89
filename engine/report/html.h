// The parts that every web page shares. A page loads nothing, and runs no script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/coverage/analysis.h"

namespace confute::internal {

// Whether Confute wrote this page, so that it may be replaced.
bool IsOwnPage(const std::string& path);

// `body` is HTML.
std::string WholePage(std::string_view title, std::string_view body);

// All of the user's text goes through here. The result is safe only between tags.
std::string ForHtml(std::string_view text);

// The blockers and the obstacles. With `has_links`, blocker N links to the id "blocker-N".
std::string BlockersHtml(const CoverageAnalysis& analysis, bool has_links);

}  // namespace confute::internal
