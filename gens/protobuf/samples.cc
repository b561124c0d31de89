// Reads messages from sample files, and saves shrunk ones.

#include <confute/gen/protobuf.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>

namespace confute::internal::proto {
namespace {

// Keeps the first error, which the parser would otherwise log. Protobuf 22 renamed the method.
class FirstError final : public google::protobuf::io::ErrorCollector {
 public:
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  void RecordError(int line, int /*column*/, absl::string_view message) override {
#else
  void AddError(int line, int /*column*/, const std::string& message) override {
#endif
    if (text.empty()) text = "line " + std::to_string(line + 1) + ": " + std::string(message);
  }

  std::string text;
};

}  // namespace

bool ReadSample(std::string_view sample, Message& message, ChoiceList& out) {
  constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
  FirstError error;
  google::protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.AllowPartialMessage(true);
  parser.SetRecursionLimit(100);
  if (parser.ParseFromString(
          std::string(sample.substr(sample.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0)),
          &message))
    return true;
  // Text with a mistake in it is often valid as binary, with fields of no known number.
  if (message.ParsePartialFromString(std::string(sample)) &&
      message.GetReflection()->GetUnknownFields(message).empty())
    return true;
  return out.Refuse("it is no " + std::string(message.GetTypeName()) +
                    " in the binary format, nor as text (" + error.text + ")");
}

void SaveAsDocument(const Message& message) {
  AttachDocument("binpb", message.SerializePartialAsString());
}

}  // namespace confute::internal::proto
