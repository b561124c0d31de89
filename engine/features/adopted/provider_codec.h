// The codec of an adopted harness, which reads its input through a FuzzedDataProvider or directly.
#pragma once

#include "engine/codec/codec.h"

namespace confute::internal {

const Codec& ProviderCodec();

}  // namespace confute::internal
