// A raw-byte harness for nested records. The variable FORMAT chooses how they are laid out.
//
// A record has a type, a size, content and perhaps a checksum of its content. Type 1 holds further
// records. A record of type 7 aborts if it lies two deep and its content starts with "BUG".

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace {

enum class Size { kByte, kBig16, kLittle32, kVarint, kDecimal };
enum class Sum { kNone, kByte, kCrc32, kDigest };

struct Format {
  std::string_view name;
  Size size;
  Sum sum;
  bool is_strict = false;   // The whole file must parse before any record is used.
  bool has_counts = false;  // A list starts with the number of its records.
};

constexpr Format kFormats[] = {
    {"crc", Size::kBig16, Sum::kCrc32},
    {"sum", Size::kLittle32, Sum::kByte},
    {"digest", Size::kVarint, Sum::kDigest},
    {"strict", Size::kByte, Sum::kNone, /*is_strict=*/true},
    {"counted", Size::kBig16, Sum::kNone, /*is_strict=*/true, /*has_counts=*/true},
    {"decimal", Size::kDecimal, Sum::kNone},
};

const Format* format = nullptr;

[[gnu::noinline]] uint32_t Crc32(std::string_view bytes) {
  uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<uint8_t>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (0xEDB88320 & (0 - (crc & 1)));
  }
  return ~crc;
}

[[gnu::noinline]] bool Take(std::string_view& rest, size_t size, std::string_view& taken) {
  if (size > rest.size()) return false;
  taken = rest.substr(0, size);
  rest.remove_prefix(size);
  return true;
}

bool TakeNumber(std::string_view& rest, size_t width, bool is_big, uint32_t& value) {
  std::string_view bytes;
  if (!Take(rest, width, bytes)) return false;
  value = 0;
  for (size_t i = 0; i < width; ++i)
    value = value << 8 | static_cast<uint8_t>(bytes[is_big ? i : width - 1 - i]);
  return true;
}

bool TakeSize(std::string_view& rest, uint32_t& size) {
  if (format->size <= Size::kLittle32)
    return TakeNumber(rest, 1 << static_cast<int>(format->size), format->size == Size::kBig16,
                      size);
  size = 0;
  uint32_t byte = 0;
  for (int i = 0; i < 5 && TakeNumber(rest, 1, false, byte); ++i) {
    if (format->size == Size::kVarint) {
      size |= (byte & 0x7F) << 7 * i;
      if (byte < 0x80) return true;
    } else if (byte < '0' || byte > '9') {
      return byte == ':' && i > 0;
    } else {
      size = 10 * size + byte - '0';
    }
  }
  return false;
}

bool TakeChecksum(std::string_view& rest, std::string_view content) {
  if (format->sum == Sum::kNone) return true;
  const uint32_t crc = Crc32(content);
  if (format->sum == Sum::kDigest) {
    const uint32_t digest[] = {crc, crc * 31, crc * 961};
    std::string_view stored;
    return Take(rest, sizeof(digest), stored) &&
           std::memcmp(stored.data(), digest, sizeof(digest)) == 0;
  }
  uint32_t stored = 0;
  if (format->sum == Sum::kCrc32) return TakeNumber(rest, 4, true, stored) && stored == crc;
  uint8_t sum = 0x5A;
  for (const char byte : content) sum += static_cast<uint8_t>(byte);
  return TakeNumber(rest, 1, true, stored) && stored == sum;
}

[[gnu::noinline]] void Use(std::string_view content) {
  if (content.size() >= 3 && content[0] == 'B' && content[1] == 'U' && content[2] == 'G')
    std::abort();
}

template <int kDepth>
[[gnu::noinline]] bool ReadList(std::string_view rest, bool uses) {
  uint32_t count = 0;
  if (format->has_counts && !TakeNumber(rest, 1, false, count)) return false;
  for (; !rest.empty(); --count) {
    uint32_t type = 0;
    uint32_t size = 0;
    std::string_view content;
    if (!TakeNumber(rest, 1, false, type) || !TakeSize(rest, size) || !Take(rest, size, content) ||
        !TakeChecksum(rest, content)) {
      return false;
    }
    if constexpr (kDepth < 2) {
      if (type == 1 && !ReadList<kDepth + 1>(content, uses)) return false;
    } else {
      if (type == 7 && uses) Use(content);
    }
  }
  return !format->has_counts || count == 0;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* const name = std::getenv("FORMAT");
  for (const Format& known : kFormats) {
    if (name != nullptr && known.name == name) format = &known;
  }
  if (format == nullptr) std::exit(2);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 4 || std::memcmp(data, "RECS", 4) != 0) return 0;
  const std::string_view records(reinterpret_cast<const char*>(data) + 4, size - 4);
  if (!format->is_strict || ReadList<0>(records, false)) ReadList<0>(records, true);
  return 0;
}
