// Turns sample files into inputs. A sample is a value of the property's document, such as a JSON
// file for a string, where an input holds the choices of all its parameters.
#pragma once

#include <confute/internal/property.h>

#include <map>
#include <string>
#include <vector>

#include "engine/run/runner.h"
#include "engine/support/listing.h"

namespace confute::internal {

struct Samples {
  // The input that a file stands for: its own bytes, unless it is one of these.
  std::string ReadInput(const std::string& file) const;
  // The commonest among the samples, without the dot.
  std::string Extension() const;

  std::map<std::string, std::string> inputs;  // By file.
  std::vector<Unreadable> refused;
};

// Reads the files and folders that are named as samples, and those of the corpus files that no
// fuzzer wrote. Prints a warning for each that cannot be used, or that parses only in part. Throws
// Error if some are named but none of them can be used.
Samples ReadSamples(const Property& property, const std::vector<std::string>& named,
                    const std::vector<std::string>& corpus_files);

// For files that were given as inputs: those that may rather be documents, as samples. They have
// names that no fuzzer gave, and are not what their own cases encode to. Prints nothing.
Samples ReadPossibleSamples(const Property& property, const std::vector<std::string>& files);

// A sample gives the other parameters their simplest values. Where that passes, this looks for
// other values with which it fails, and keeps those.
void FindFailingArguments(Samples& samples, Runner& runner, const RunOptions& run, uint64_t seed);

}  // namespace confute::internal
