// Long histories whose verdicts are known from the way in which they were made.

#include "tests/unit/engine/history/known_histories.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <random>

namespace confute::known {
namespace {

constexpr int kClients = 5;
constexpr int kEvents = 600;

// Clients read and write one register. Each call takes effect at a random moment between its
// invocation and its response. With `is_faulty`, one late read returns what the last write but one
// left, though no write overlaps it.
void WriteRegisterHistory(const std::filesystem::path& path, uint32_t seed, bool is_faulty) {
  struct Client {
    int phase = 0;
    bool writes = false;
    int value = 0;
  };
  std::ofstream file(path);
  const auto log = [&](int client, const char* type, bool writes, int value) {
    file << "INFO - " << client << ' ' << type << (writes ? " :write " : " :read ") << value
         << '\n';
  };
  const auto call_alone = [&](bool writes, int value) {
    for (const char* type : {":invoke", ":ok"}) log(kClients, type, writes, value);
  };
  call_alone(/*writes=*/true, 0);
  std::minstd_rand random(seed);
  Client clients[kClients];
  int stored = 0;
  const auto advance = [&](int id) {
    auto& [phase, writes, value] = clients[id];
    if (phase == 0) {
      writes = random() % 2 == 0;
      value = static_cast<int>(random() % 5);
    }
    if (phase == 1) writes ? stored = value : value = stored;
    if (phase != 1) log(id, phase == 0 ? ":invoke" : ":ok", writes, value);
    phase = (phase + 1) % 3;
  };
  for (int event = 0; event < kEvents; ++event) advance(static_cast<int>(random() % kClients));
  for (int id = 0; id < kClients; ++id) {
    while (clients[id].phase != 0) advance(id);
  }
  call_alone(/*writes=*/true, stored + 1);
  call_alone(/*writes=*/false, is_faulty ? stored : stored + 1);
}

TEST(KnownHistories, HaveTheirKnownVerdicts) {
  const std::filesystem::path folder = ::testing::TempDir();
  const std::string name = "history-" + std::to_string(getpid());
  for (uint32_t seed = 1; seed <= 40; ++seed) {
    const bool is_faulty = seed % 2 == 0;
    WriteRegisterHistory(folder / name, seed, is_faulty);
    const KnownHistory history = {name,
                                  is_faulty ? HistoryVerdict::kIllegal : HistoryVerdict::kLegal};
    const CheckedHistory checked = CheckKnownHistory(folder, history);
    EXPECT_GT(checked.calls, kEvents / 3);
    EXPECT_EQ(checked.result.verdict, history.verdict) << seed << ": " << checked.result;
    EXPECT_TRUE(!checked.result || checked.is_order_sound) << seed;
  }
  std::filesystem::remove(folder / name);
}

}  // namespace
}  // namespace confute::known
