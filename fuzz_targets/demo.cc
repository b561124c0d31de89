// Escaping text for HTML and then unescaping it must give the same text. The code below has a
// common bug, which shows on few inputs: `./run demo` finds one.

#include <confute/confute.h>

#include <string>
#include <string_view>

void ReplaceAll(std::string& text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

std::string EscapeHtml(std::string text, bool escape_quotes) {
  ReplaceAll(text, "&", "&amp;");
  ReplaceAll(text, "<", "&lt;");
  if (escape_quotes) ReplaceAll(text, "\"", "&quot;");
  return text;
}

std::string UnescapeHtml(std::string html) {
  ReplaceAll(html, "&amp;", "&");
  ReplaceAll(html, "&lt;", "<");
  ReplaceAll(html, "&quot;", "\"");
  return html;
}

CONFUTE_PROPERTY(HtmlRoundTrips, (const std::string& text, bool escape_quotes)) {
  CONFUTE_CHECK_EQ(UnescapeHtml(EscapeHtml(text, escape_quotes)), text);
}
