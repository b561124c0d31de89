// Constants that the native decoder and encoder share. docs/formats.md describes the whole layout.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace confute::internal {

static_assert(std::endian::native == std::endian::little,
              "numbers are copied as they lie in memory");

// A list goes on unless these bits of its flag are all zero, so random bytes give seven elements
// on average and leave something for later draws.
inline constexpr uint8_t kMoreMask = 0x07;

// A string's size takes one byte. If the string can be this long, this byte stands for "the size
// is in the next four".
inline constexpr uint8_t kLongSize = 0xFF;

// An input with a schedule ends with that text, its size in two bytes, and this marker.
inline constexpr std::string_view kScheduleMarker = "\xC0threads";
inline constexpr size_t kScheduleFooterSize = sizeof(uint16_t) + kScheduleMarker.size();

}  // namespace confute::internal
