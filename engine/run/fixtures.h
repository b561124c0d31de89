// The end of the objects that properties set up once, for all their cases.
#pragma once

namespace confute::internal {

// Destroys those that this process made, latest first. It also happens at exit.
void TearDownFixtures();

}  // namespace confute::internal
