// Makes a failed EXPECT_* or ASSERT_* fail the running case, and GTEST_SKIP reject it.
//
// That happens by itself if some file with a property includes GoogleTest, or if CMake sees that
// the program links it. Otherwise include this header in any one file.
#pragma once

#include <confute/internal/frameworks.h>
#include <gtest/gtest.h>

namespace confute::internal {

inline const bool* const kListensToGoogleTest =
    &kIsInstalled<GoogleTestListener<::testing::EmptyTestEventListener>>;

}  // namespace confute::internal
