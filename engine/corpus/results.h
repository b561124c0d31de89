// What a generator made of its draws. The text of a case holds the draws, and for gen::Map or
// gen::Regex the same draws may give another value after an edit.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/corpus/labelled_case.h"
#include "engine/corpus/text_case.h"

namespace confute::internal {

// A printed value without what differs between processes and compilers, such as addresses.
std::string StableText(std::string_view printed);

// The node's printed value, of which a long one keeps its start and a hash. Nothing if it has none.
std::optional<Literal> ResultOf(const LabelledCase& drawn, NodeId id);

// What tells the node's value from others that print alike and have the same draws: the type that a
// variant holds, a pointer's target, or the bytes of a listed value that cannot be printed.
// kUnknownIdentity if nothing does, and empty if there is no need.
std::string IdentityOf(const LabelledCase& drawn, NodeId id);
// Whether the node is a variant, and the form of its literal shows which type it holds.
bool HasEvidentType(const LabelledCase& drawn, NodeId id);

// Whether the node's printed value says no more than its draws do, as a struct's does.
bool IsSpelledOut(const LabelledCase& drawn, NodeId id);

}  // namespace confute::internal
