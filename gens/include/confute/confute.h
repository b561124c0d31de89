// Confute: typed properties for libFuzzer, with failures shrunk and explained.
//
//   CONFUTE_PROPERTY(RoundTrips, (const std::string& text, int level),
//                    With<"level">(confute::gen::Integers(0, 9))) {
//     CONFUTE_CHECK_EQ(Inflate(Deflate(text, level)), text);
//   }
#pragma once

// IWYU pragma: begin_exports
#include <confute/check.h>
#include <confute/feedback.h>
#include <confute/gen/alternatives.h>
#include <confute/gen/any.h>
#include <confute/gen/combinators.h>
#include <confute/gen/containers.h>
#include <confute/gen/enums.h>
#include <confute/gen/floats.h>
#include <confute/gen/integers.h>
#include <confute/gen/non_zero.h>
#include <confute/gen/optionals.h>
#include <confute/gen/recursion.h>
#include <confute/gen/strings.h>
#include <confute/gen/structs.h>
#include <confute/gen/time.h>
#include <confute/gen/tuples.h>
#include <confute/loop.h>
#include <confute/print.h>
#include <confute/property.h>
#include <confute/source.h>
#include <confute/with.h>
// IWYU pragma: end_exports
