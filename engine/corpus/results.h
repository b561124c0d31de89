// Describes the result of a generator, which is the value that it made from its draws. A text case
// holds the draws, but for gen::Map or gen::Regex the same draws may give another result after an
// edit.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/corpus/labelled_case.h"
#include "engine/corpus/text_case.h"

namespace confute::internal {

// Removes from a printed value what differs between processes and compilers, such as addresses.
std::string StableText(std::string_view printed);

// Returns the node's printed value, if it has one. A long one is cut to its start and a hash.
std::optional<Literal> ResultOf(const LabelledCase& drawn, NodeId id);

// Returns what distinguishes the node's value from others with the same text and draws: the type
// that a variant holds, a pointer's target, or the bytes of a listed value that cannot be printed.
// It is kUnknownIdentity if nothing does, and empty if none is needed.
std::string IdentityOf(const LabelledCase& drawn, NodeId id);
// Whether the node is a variant, and the form of its literal shows which type it holds.
bool HasEvidentType(const LabelledCase& drawn, NodeId id);

// Whether the node's printed value says no more than its draws do, as a struct's does.
bool IsSpelledOut(const LabelledCase& drawn, NodeId id);

}  // namespace confute::internal
