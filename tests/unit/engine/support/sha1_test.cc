#include "engine/support/sha1.h"

#include <gtest/gtest.h>

namespace confute::internal {
namespace {

TEST(Sha1, MatchesThePublishedVectors) {
  EXPECT_EQ(Sha1Hex(""), "da39a3ee5e6b4b0d3255bfef95601890afd80709");
  EXPECT_EQ(Sha1Hex("abc"), "a9993e364706816aba3e25717850c26c9cd0d89d");
  EXPECT_EQ(Sha1Hex("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq"),
            "84983e441c3bd26ebaae4aa1f95129e5e54670f1");
}

TEST(Sha1, PadsAroundTheEndOfABlock) {
  EXPECT_EQ(Sha1Hex(std::string(55, '\xff')), "450732ec1ec8fc5594a29700e11c37f09622ed72");
  EXPECT_EQ(Sha1Hex(std::string(63, '\xff')), "b5419e99e3ea50f812d56149e29b6d7db7bfc70e");
  EXPECT_EQ(Sha1Hex(std::string(64, '\xff')), "ffc6261e487efa8c7442069f71acfc4aa826993d");
  EXPECT_EQ(Sha1Hex(std::string(200, '\xff')), "e007c7d7d8caf4d31e1713d56ad50461f420996f");
}

}  // namespace
}  // namespace confute::internal
