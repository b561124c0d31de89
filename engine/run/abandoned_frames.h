// Keeps the leak check from blaming frames that are left without running their destructors.
#pragma once

namespace confute::internal {

// Tells the leak check to ignore every block that the stack points to, from the caller's frame up
// to `outer_frame`.
void IgnoreLeaksUpTo(const void* outer_frame);

}  // namespace confute::internal
