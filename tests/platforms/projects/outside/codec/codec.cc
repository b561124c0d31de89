#include "codec.h"

#include "checksum.h"

std::string Encode(const std::string& text) { return text + Checksum(text, CODEC_SEED); }
