// The generator behind gen::Regex, gen::Words and gen::TextWithWords.
#pragma once

#include <confute/internal/choice_list.h>
#include <confute/source.h>

#include <memory>
#include <string>

namespace confute::internal {

struct Pattern;

// Copies share their pattern. The special members are out of line, so that they add no coverage.
class PatternGenerator : public NodeGenerator<PatternGenerator, std::string> {
 public:
  // `mismatch` says why a text is refused, as in "does not match /a+/".
  PatternGenerator(Pattern pattern, std::string mismatch);
  PatternGenerator(const PatternGenerator& other);
  PatternGenerator& operator=(const PatternGenerator& other);
  ~PatternGenerator();

  std::string DrawNode(Source& source, Tag tag) const;
  bool Invert(const std::string& text, ChoiceList& out) const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace confute::internal
