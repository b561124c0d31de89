#include "engine/fuzz/seeding.h"

#include <unistd.h>

#include "engine/fuzz/host.h"
#include "engine/invert/seeds.h"
#include "engine/support/files.h"
#include "engine/support/sha1.h"

namespace confute::internal {

std::vector<std::string> PlantSeeds(Target& target) {
  std::vector<std::string> seeds = SeedInputs(target.property);
  const std::vector<std::string> folders = target.flags.Paths();
  if (!folders.empty() && access(folders.front().c_str(), W_OK) == 0) {
    for (const std::string& seed : seeds) {
      const std::string path = JoinPath(folders.front(), Sha1Hex(seed));
      if (access(path.c_str(), F_OK) != 0) WriteFileAtomically(path, seed);
    }
    return {};
  }
  if (!HasLibFuzzer()) return {};
  // An empty mutant would be taken for a failed mutation, and libFuzzer runs that input anyway.
  std::erase(seeds, "");
  return seeds;
}

}  // namespace confute::internal
