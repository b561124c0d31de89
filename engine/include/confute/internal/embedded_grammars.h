// The grammar files that CMake has built into a program. See confute_embed_grammars.
#pragma once

#include <string_view>

namespace confute::internal {

// Both strings must outlive the process.
void EmbedGrammarFile(std::string_view name, std::string_view text);

}  // namespace confute::internal
