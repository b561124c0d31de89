// Generators of what programming contests ask for. Any of them may be huge, as gen::Many is.
#pragma once

// IWYU pragma: begin_exports
#include <confute/gen/arrays.h>
#include <confute/gen/geometry.h>
#include <confute/gen/graphs.h>
#include <confute/gen/many.h>
#include <confute/gen/queries.h>
// IWYU pragma: end_exports
