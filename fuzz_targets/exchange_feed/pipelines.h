// Three stages make a feed: filling the books, modifying them, and the network.
#pragma once

#include <confute/stages.h>

#include "feed.h"

namespace market {

// Fills all 40 levels, makes five changes between snapshots, and disturbs two packets. Their
// twins always arrive, so the handler meets duplicates but no gap.
confute::Pipeline<Feed> StandardFeeds(Defect defect = Defect::kNone);

// The same, but with every loss and reordering of the first five packets.
confute::Pipeline<Feed> WideFeeds(Defect defect = Defect::kNone);

// Each stage has any length and any of its events, so a failure can shrink to a few.
confute::Pipeline<Feed> FreeFeeds(Defect defect = Defect::kNone);

}  // namespace market
