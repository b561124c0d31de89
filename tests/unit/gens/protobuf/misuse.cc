// Only ever parsed. Each line must give one error, which says what is wrong.

#include <confute/gen/protobuf.h>

#include "shop.pb.h"

void Misuse() {
  const auto orders = confute::gen::Protobuf<shop::Order>();
  confute::gen::Protobuf<int>();
  (void)orders.WithField("id", 7);
  (void)orders.WithField("id", confute::gen::Any<std::vector<std::vector<int>>>());
}
