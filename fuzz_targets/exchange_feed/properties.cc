// A market data feed handler, under an exchange and a network that are generated in stages.
//
//   ./run example exchange_feed --property=Defect3 --hunt

#include <confute/confute.h>

#include "pipelines.h"

using market::CheckHandler;
using market::Defect;
using market::Feed;
using market::FreeFeeds;

CONFUTE_PROPERTY(Correct, (const Feed& feed), With<"feed">(FreeFeeds())) { CheckHandler(feed, {}); }

CONFUTE_PROPERTY(CorrectWithFullBooks, (const Feed& feed),
                 With<"feed">(confute::gen::OneOf(market::StandardFeeds(), market::WideFeeds()))) {
  CheckHandler(feed, {});
}

CONFUTE_PROPERTY(CorrectIfIlliquid, (const Feed& feed), With<"feed">(FreeFeeds())) {
  CheckHandler(feed, {.reference_security = 2});
}

CONFUTE_PROPERTY(Defect1, (const Feed& feed), With<"feed">(FreeFeeds())) {
  CheckHandler(feed, {.defect = Defect::kLastNotAdvanced});
}

CONFUTE_PROPERTY(Defect2, (const Feed& feed), With<"feed">(FreeFeeds())) {
  CheckHandler(feed, {.defect = Defect::kPacketNumberUsed});
}

CONFUTE_PROPERTY(Defect3, (const Feed& feed), With<"feed">(FreeFeeds())) {
  CheckHandler(feed, {.defect = Defect::kOtherSnapshot});
}

CONFUTE_PROPERTY(Defect4, (const Feed& feed), With<"feed">(FreeFeeds())) {
  CheckHandler(feed, {.defect = Defect::kOldMessagesCached});
}

CONFUTE_PROPERTY(Defect5, (const Feed& feed), With<"feed">(FreeFeeds())) {
  CheckHandler(feed, {.defect = Defect::kBooksNotAdopted});
}

CONFUTE_PROPERTY(Defect6, (const Feed& feed), With<"feed">(FreeFeeds())) {
  CheckHandler(feed, {.defect = Defect::kCachedResetIgnored});
}

CONFUTE_PROPERTY(Defect7, (const Feed& feed), With<"feed">(FreeFeeds(Defect::kDeleteLeavesHole))) {
  CheckHandler(feed, {});
}
