// Bugs that only comparison feedback finds, behind a message and behind UTF-8.

#include <confute/confute.h>
#include <confute/gen/protobuf.h>
#include <confute/gen/unicode.h>

#include "shop.pb.h"

CONFUTE_PROPERTY(Ships, (const shop::Order& order)) {
  if (order.voucher() != "FREE-SHIPPING") return;
  for (const shop::Item& item : order.items()) CONFUTE_CHECK_NE(item.quantity(), 31337);
}

CONFUTE_PROPERTY(Greets, (const std::string& text), With<"text">(confute::gen::Utf8())) {
  CONFUTE_CHECK(text != "grüß dich");
}
