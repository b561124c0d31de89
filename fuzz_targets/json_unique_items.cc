// RapidJSON's schema validator must accept an array under "uniqueItems" just when its items differ.
// Shows a grammar written as generators that call each other, and a type that prints itself.

#include <confute/confute.h>
#include <rapidjson/document.h>
#include <rapidjson/schema.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <cstdint>
#include <map>
#include <ostream>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace gen = confute::gen;

// A JSON value as text. The generators spell each value in one way only (keys are sorted, numbers
// are whole), so two values are equal just when their texts are.
class Json {
 public:
  explicit Json(std::string text) : text_(std::move(text)) {}
  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

std::ostream& operator<<(std::ostream& out, const Json& json) { return out << json.text(); }

std::string Quote(const std::string& text) {
  rapidjson::StringBuffer quoted;
  rapidjson::Writer<rapidjson::StringBuffer>(quoted).String(text.data(), text.size());
  return quoted.GetString();
}

Json ArrayOf(const std::vector<Json>& items) {
  std::string text;
  for (const Json& item : items) text += (text.empty() ? "" : ",") + item.text();
  return Json("[" + text + "]");
}

Json ObjectOf(const std::map<std::string, Json>& members) {
  std::string text;
  for (const auto& [key, value] : members) {
    text += (text.empty() ? "" : ",") + Quote(key) + ":" + value.text();
  }
  return Json("{" + text + "}");
}

Json Values(confute::Source& s);

Json Nulls(confute::Source&) { return Json("null"); }
Json Booleans(confute::Source& s) { return Json(s.Draw(gen::Any<bool>()) ? "true" : "false"); }
Json Numbers(confute::Source& s) { return Json(std::to_string(s.Draw(gen::Any<int64_t>()))); }
Json Strings(confute::Source& s) { return Json(Quote(s.Draw(gen::Text()))); }
Json Arrays(confute::Source& s) { return ArrayOf(s.Draw(gen::Vectors(Values))); }

std::pair<std::string, Json> Members(confute::Source& s) {
  std::string key = s.Draw("key", gen::Text());
  return {key, s.Draw("value", Values)};
}

Json Objects(confute::Source& s) {
  auto members = s.Draw(gen::Vectors(Members));
  return ObjectOf({members.begin(), members.end()});
}

// Values shrink towards the earlier alternatives.
Json Values(confute::Source& s) {
  return s.Draw(gen::OneOf(Nulls, Booleans, Numbers, Strings, Arrays, Objects));
}

rapidjson::Document Parse(const std::string& text) {
  rapidjson::Document document;
  document.Parse(text.c_str());
  return document;
}

CONFUTE_PROPERTY(UniqueItemsMeansAllDiffer, (const std::vector<Json>& items),
                 With<"items">(gen::Vectors(Values))) {
  std::set<std::string> different;
  for (const Json& item : items) different.insert(item.text());
  bool all_differ = different.size() == items.size();

  static const rapidjson::SchemaDocument kSchema(Parse(R"({"uniqueItems": true})"));
  rapidjson::SchemaValidator validator(kSchema);
  bool accepted = Parse(ArrayOf(items).text()).Accept(validator);

  CONFUTE_CHECK_EQ(accepted, all_differ) << "for " << ArrayOf(items).text();
}
