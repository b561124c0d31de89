// Destroys fixtures, which are the objects that a property sets up once for all its cases.
#pragma once

namespace confute::internal {

// Destroys those that this process made, newest first. This also happens at exit.
void TearDownFixtures();

}  // namespace confute::internal
