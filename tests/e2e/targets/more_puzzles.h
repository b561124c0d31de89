// Ten conditions of other kinds than those of puzzles.h, written without sight of the mutator, to
// tell whether its gains are general. Each function returns whether its puzzle is solved.
#pragma once

#include <strings.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <numeric>
#include <string>
#include <variant>
#include <vector>

#include "puzzles.h"

namespace puzzles {

// Hides where a value came from, as a call into another file would. The compiler would otherwise
// undo a byte swap or a scale on the constant, and compare the plain value.
template <class T>
T Opaque(T value) {
  asm volatile("" : "+r"(value));
  return value;
}

struct Header {
  uint8_t version;
  uint16_t port;
  int8_t offset;
  int16_t delta;
};

inline bool Narrow(const Header& header) {
  if (header.version != 0xA7) return false;
  Step();
  if (header.port != 50'443) return false;
  Step();
  if (header.offset != -93) return false;
  Step();
  return header.delta == -12'345;
}

// A tag in network byte order, then a time that is compared in milliseconds.
inline bool Converted(uint32_t tag, int seconds) {
  if (Opaque(__builtin_bswap32(tag)) != 0x89504E47) return false;
  Step();
  return Opaque(int64_t{seconds} * 1000) == 1'700'000'123'000;
}

inline bool Request(const std::string& line) {
  if (!line.starts_with("POST /api/")) return false;
  Step();
  return std::strstr(line.c_str(), "?token=") != nullptr;
}

inline bool CaseBlind(const std::string& name, const std::string& value) {
  if (strcasecmp(name.c_str(), "Transfer-Encoding") != 0) return false;
  Step();
  return strncasecmp(value.c_str(), "Chunked", 7) == 0;
}

inline bool Twins(const std::string& password, const std::string& repeated) {
  if (password.size() < 16) return false;
  Step();
  // One character over and over is too easy to repeat by accident.
  if (password.find_first_not_of(password[0]) == std::string::npos) return false;
  Step();
  return password == repeated;
}

using Options = std::map<std::string, int>;

inline bool Lookup(const Options& options) {
  const auto found = options.find("timeout");
  if (found == options.end()) return false;
  Step();
  return found->second == 86'400;
}

struct Resize {
  uint16_t width;
  uint16_t height;
};
struct Login {
  uint32_t realm;
  std::string user;
  int64_t session;
};
using Message = std::variant<int, std::string, Resize, Login, double>;

inline bool Variant(const Message& message) {
  const Login* login = std::get_if<Login>(&message);
  if (login == nullptr) return false;
  Step();
  if (login->realm != 0xC0FFEE42) return false;
  Step();
  if (login->user != "operator") return false;
  Step();
  return login->session == -987'654'321'012;
}

struct Tree {
  uint8_t tag;
  std::vector<Tree> children;
};

// Eight levels down, always by the second of exactly two children. One branch for each level.
template <int kLevels = 8>
bool Deep(const Tree& tree) {
  if constexpr (kLevels == 0) {
    return tree.tag == 42;
  } else {
    Step();
    return tree.children.size() == 2 && Deep<kLevels - 1>(tree.children[1]);
  }
}

inline bool Framed(uint32_t length, const std::vector<uint8_t>& payload) {
  constexpr size_t kHeaderSize = 12;
  if (payload.size() < 300) return false;
  Step();
  return length == kHeaderSize + payload.size();
}

// At most kMaxElements amounts, each in 0..10000, so that no few of them reach the total.
inline bool Sum(const std::vector<int>& amounts) {
  return std::accumulate(amounts.begin(), amounts.end(), 0) == 123'456;
}

}  // namespace puzzles
