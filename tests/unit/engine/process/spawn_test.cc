#include "engine/process/spawn.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "engine/support/files.h"

namespace confute::internal {
namespace {

TEST(Spawn, PassesOnAllButAnEnginesVariables) {
  setenv("CENTIPEDE_FORK_SERVER_FIFO0", "engine", 1);
  setenv("SPAWN_TEST_VARIABLE", "kept", 1);
  Pipe output = MakePipe();
  const pid_t child =
      Spawn("sh", {"sh", "-c", "echo $CENTIPEDE_FORK_SERVER_FIFO0$SPAWN_TEST_VARIABLE"},
            {{output.writer.get(), STDOUT_FILENO}});
  ASSERT_NE(child, 0);
  output.writer.Close();
  EXPECT_EQ(ReadToEnd(output.reader.get(), "its output"), "kept\n");
  waitpid(child, nullptr, 0);
}

}  // namespace
}  // namespace confute::internal
