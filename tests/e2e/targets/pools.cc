// Properties that need threads which were started before them. It is a fuzzer and a unit test.

#include <confute/for_all.h>
#include <fcntl.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <iostream>

#include "pool.h"

namespace {

Pool* const kStaticPool = std::getenv("STATIC_POOL") == nullptr ? nullptr : new Pool;

Pool* SharedPool() {
  static Pool* const pool = kStaticPool == nullptr ? new Pool : kStaticPool;
  return pool;
}

int AbortFrom200(int n) {
  return SharedPool()->Run([n] {
    if (n >= 200) std::abort();  // [abort]
    return n;
  });
}

}  // namespace

CONFUTE_PROPERTY(Echoes, (Pool* const& pool, int n), Fixture<"pool">(SharedPool)) {
  CONFUTE_CHECK_EQ(pool->Run([&] { return n; }), n);
}
CONFUTE_REGRESSION(Echoes, /*n=*/7);

CONFUTE_PROPERTY(Aborts, (Pool* const& pool, uint8_t n), Fixture<"pool">(SharedPool)) {
  CONFUTE_CHECK(pool != nullptr);
  AbortFrom200(n);
}

CONFUTE_PROPERTY(UsesStaticPool, (uint8_t n)) { AbortFrom200(n); }

// As a server does that takes a fixed port.
Pool* ClaimedPool() {
  if (open("claim", O_CREAT | O_EXCL, 0600) < 0) std::exit(3);
  return SharedPool();
}

CONFUTE_PROPERTY(StartsOnlyOnce, (Pool* const& pool), Fixture<"pool">(ClaimedPool)) {
  CONFUTE_CHECK(pool != nullptr);
}

TEST(Pools, Earlier) { std::ofstream("earlier", std::ios::app) << "ran\n"; }

TEST(Input, IsRead) {
  int limit = 256;
  std::cin >> limit;
  SharedPool();
  const auto result = confute::ForAll({.exhaust = true}, [&](bool n) { return int{n} < limit; });
  EXPECT_TRUE(result) << result;
  std::cout << result;
}

TEST(Pools, ServeLambdas) {
  Pool* const pool = SharedPool();
  for (const int limit : {256, 100}) {
    const auto result = confute::ForAll(
        {.seed = 1, .runs = 200}, [&](uint8_t n) { return pool->Run([&] { return n; }) < limit; });
    EXPECT_EQ(static_cast<bool>(result), limit == 256) << result;
    EXPECT_EQ(result.report().find("arg1 = 100,") != std::string::npos, limit == 100) << result;
  }
}
