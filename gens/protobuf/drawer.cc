// Fills a message from choices, and prints its fields for reports.

#include <confute/gen/containers.h>
#include <confute/gen/protobuf.h>
#include <confute/gen/unicode.h>
#include <google/protobuf/text_format.h>

#include <limits>

#include "gens/protobuf/overrides.h"
#include "gens/protobuf/plan.h"

namespace confute::internal::proto {
namespace {

std::string PrintValue(const FieldValue& value) {
  if (value.field->message_type() != nullptr) return PrintMessage(value.Submessage());
  std::string text;
  google::protobuf::TextFormat::PrintFieldValueToString(*value.message, value.field, value.index,
                                                        &text);
  return text;
}

// The field's value, a list in brackets, or "unset".
std::string PrintWholeField(const Message& message, const FieldDescriptor& field) {
  std::string text;
  for (const FieldValue& value : ValuesOf(message, field)) {
    text += (text.empty() ? "" : ", ") + PrintValue(value);
  }
  if (field.is_repeated()) return "[" + text + "]";
  return text.empty() ? "unset" : text;
}

// Reflection lets a map hold a key twice, unlike any real message. This keeps the first entry.
void DropRepeatedKeys(Message& message, const FieldDescriptor& map) {
  const std::vector<FieldValue> entries = ValuesOf(message, map);
  const bool has_text_keys =
      map.message_type()->map_key()->cpp_type() == FieldDescriptor::CPPTYPE_STRING;
  std::vector<bool> is_repeat(entries.size());
  for (size_t i = 1; i < entries.size(); ++i) {
    const FieldValue a = entries[i - 1].Entry().first;
    const FieldValue b = entries[i].Entry().first;
    is_repeat[entries[i].index] = has_text_keys ? a.Text() == b.Text() : a.Integer() == b.Integer();
  }
  const auto& reflection = *message.GetReflection();
  auto last = static_cast<int>(entries.size()) - 1;
  for (int index = last; index >= 0; --index) {
    if (!is_repeat[index]) continue;
    reflection.SwapElements(&message, &map, index, last--);
    reflection.RemoveLast(&message, &map);
  }
}

class MessageDrawer {
 public:
  MessageDrawer(Source& source, const Override* overrides)
      : source_(source), chooser_(ChooserOf(source)), path_(overrides) {}

  void DrawFields(uint32_t label, const MessagePlan& plan, Message& message) {
    chooser_.OpenGroup({label, plan.type});
    const SpanCloser closer(chooser_);
    for (const Slot& slot : plan.slots) {
      slot.oneof != nullptr ? DrawOneof(slot, message) : DrawField(slot.fields.front(), message);
    }
  }

 private:
  void DrawOneof(const Slot& slot, Message& message) {
    const Chooser::Mark mark = chooser_.GetMark();
    {
      const Tag tag = {slot.label, HashName(slot.oneof->full_name())};
      const size_t index = chooser_.OpenAlternative(tag, 1 + slot.fields.size(), /*site=*/0);
      const SpanCloser closer(chooser_);
      if (index > 0) {
        const FieldPlan& member = slot.fields[index - 1];
        const FieldGenerator* generator = path_.GeneratorOf(member);
        if (generator != nullptr || !path_.MustStayUnset(member)) {
          DrawValue(member, generator, /*is_named=*/true, message);
        }
      }
    }
    if (!chooser_.describing()) return;
    const FieldDescriptor* set =
        message.GetReflection()->GetOneofFieldDescriptor(message, slot.oneof);
    chooser_.Describe(
        mark, {slot.name, "oneof",
               set == nullptr ? "unset"
                              : std::string(set->name()) + ": " + PrintWholeField(message, *set)});
  }

  void DrawField(const FieldPlan& field, Message& message) {
    const FieldDescriptor& descriptor = *field.descriptor;
    const FieldGenerator* generator = path_.GeneratorOf(field);
    if (generator == nullptr && path_.MustStayUnset(field)) return;
    const bool is_one_draw =
        generator == nullptr
            ? field.is_always_set
            : !descriptor.is_repeated() || generator->multiplicity == Multiplicity::kMany;
    const Chooser::Mark mark = chooser_.GetMark();
    const Tag tag = {field.label, field.whole_type};
    if (is_one_draw) {
      DrawValue(field, generator, /*is_named=*/true, message);
    } else if (descriptor.is_repeated()) {
      for (ListCursor cursor(chooser_, tag, {}); cursor.Next();) {
        DrawValue(field, generator, /*is_named=*/false, message);
      }
    } else {
      const bool is_set = chooser_.OpenAlternative(tag, 2, /*site=*/0) == 1;
      const SpanCloser closer(chooser_);
      if (is_set) DrawValue(field, generator, /*is_named=*/false, message);
    }
    if (descriptor.is_map()) DropRepeatedKeys(message, descriptor);
    if (is_one_draw || !chooser_.describing()) return;
    chooser_.Describe(
        mark, {field.name,
               (descriptor.is_repeated() ? "repeated " : "optional ") + TypeNameOf(descriptor),
               PrintWholeField(message, descriptor)});
  }

  // Makes one node. `is_named` is false if an enclosing node already has the field's name.
  void DrawValue(const FieldPlan& field, const FieldGenerator* generator, bool is_named,
                 Message& message) {
    const Label label = is_named ? Label(field.name, field.label) : Label();
    const FieldDescriptor& descriptor = *field.descriptor;
    const FieldWriter out = {&message, &descriptor};
    if (generator != nullptr)
      return generator->draw(generator->generator.get(), source_, label, out);

    const Chooser::Mark mark = chooser_.GetMark();
    if (field.message == nullptr) {
      DrawScalar({label.id(), field.type}, field, out);
    } else {
      path_.Enter(field);
      DrawFields(label.id(), *field.message, out.Submessage());
      path_.Leave();
    }
    if (!chooser_.describing()) return;
    const int size =
        descriptor.is_repeated() ? message.GetReflection()->FieldSize(message, &descriptor) : 0;
    chooser_.Describe(mark, {label.name(), TypeNameOf(descriptor),
                             PrintValue({&message, &descriptor, size - 1})});
  }

  void DrawScalar(Tag tag, const FieldPlan& field, FieldWriter out) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    switch (const auto type = out.field->cpp_type()) {
      case FieldDescriptor::CPPTYPE_INT32:
        return out.Signed(static_cast<int64_t>(chooser_.Signed(tag, INT32_MIN, INT32_MAX)));
      case FieldDescriptor::CPPTYPE_INT64:
        return out.Signed(static_cast<int64_t>(chooser_.Signed(tag, INT64_MIN, INT64_MAX)));
      case FieldDescriptor::CPPTYPE_UINT32:
        return out.Unsigned(chooser_.Unsigned(tag, 0, UINT32_MAX));
      case FieldDescriptor::CPPTYPE_UINT64:
        return out.Unsigned(chooser_.Unsigned(tag, 0, UINT64_MAX));
      case FieldDescriptor::CPPTYPE_BOOL:
        return out.Unsigned(chooser_.Unsigned(tag, 0, 1));
      case FieldDescriptor::CPPTYPE_FLOAT:
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return out.Float(chooser_.Float(tag, {.lo = -kInfinity,
                                              .hi = kInfinity,
                                              .is_single = type == FieldDescriptor::CPPTYPE_FLOAT,
                                              .allow_nan = true}));
      case FieldDescriptor::CPPTYPE_ENUM:
        return out.Signed(DrawEnum(tag, field));
      default:
        if (out.field->type() == FieldDescriptor::TYPE_BYTES) {
          return out.Text(chooser_.String(tag, {}));
        }
        return out.Text(gen::Utf8().DrawNode(source_, tag));
    }
  }

  int64_t DrawEnum(Tag tag, const FieldPlan& field) {
    const EnumDescriptor& listed = *field.descriptor->enum_type();
    const auto draw_listed = [&](Tag index_tag) {
      return listed.value(static_cast<int>(chooser_.Index(index_tag, listed.value_count())))
          ->number();
    };
    if (!field.is_open_enum) return draw_listed(tag);
    const bool is_any_number = chooser_.OpenAlternative(tag, 2, /*site=*/0) == 1;
    const SpanCloser closer(chooser_);
    return is_any_number ? static_cast<int64_t>(chooser_.Signed({}, INT32_MIN, INT32_MAX))
                         : draw_listed({});
  }

  Source& source_;
  Chooser& chooser_;
  FieldPath path_;
};

}  // namespace

void MessageRules::Draw(Source& source, Tag tag, Message& message) const {
  MessageDrawer(source, overrides_.get()).DrawFields(tag.label, *plan_, message);
}

// Unlike DebugString, the text format is stable, and it sorts maps.
std::string PrintMessage(const Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  printer.SetUseShortRepeatedPrimitives(true);
  std::string text;
  if (!printer.PrintToString(message, &text)) return "<unprintable>";
  if (text.ends_with(' ')) text.pop_back();
  return "{" + text + "}";
}

}  // namespace confute::internal::proto
