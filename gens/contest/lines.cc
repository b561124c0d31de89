#include <confute/internal/property.h>
#include <confute/lines.h>

#include <charconv>
#include <limits>
#include <utility>

namespace confute {
namespace {

constexpr int kMaxDecimals = 100;

}  // namespace

void Lines::SetDecimals(int decimals) {
  if (decimals < 0 || decimals > kMaxDecimals)
    internal::ReportMisuse("Lines::SetDecimals takes a number from 0 to 100");
  decimals_ = decimals;
}

std::string internal::TakeText(Lines&& lines) {
  lines.buffer_.resize(std::exchange(lines.size_, 0));
  return std::move(lines.buffer_);
}

char* Lines::StartToken(size_t size) {
  if (buffer_.size() - size_ < size + 2) buffer_.resize(size_ + size_ / 2 + size + 64);
  if (size_ > 0 && buffer_[size_ - 1] != '\n') buffer_[size_++] = ' ';
  return buffer_.data() + size_;
}

void Lines::EndLine() {
  if (size_ == buffer_.size()) buffer_.push_back('\0');
  buffer_[size_++] = '\n';
}

void Lines::WriteText(std::string_view text) {
  if (text.empty()) return;
  text.copy(StartToken(text.size()), text.size());
  size_ += text.size();
}

template <class Integer>
void Lines::WriteDigits(Integer value) {
  constexpr size_t kLongest = 20;
  char* const start = StartToken(kLongest);
  size_ += static_cast<size_t>(std::to_chars(start, start + kLongest, value).ptr - start);
}

void Lines::WriteInteger(int64_t value) { WriteDigits(value); }
void Lines::WriteInteger(uint64_t value) { WriteDigits(value); }

template <class Float>
void Lines::WriteFixed(Float value) {
  // Enough for the largest value, and for the zeros of the smallest.
  char digits[std::numeric_limits<Float>::max_exponent10 + 2 * kMaxDecimals];
  constexpr auto kFixed = std::chars_format::fixed;
  const char* end = decimals_ < 0
                        ? std::to_chars(digits, std::end(digits), value, kFixed).ptr
                        : std::to_chars(digits, std::end(digits), value, kFixed, decimals_).ptr;
  std::string_view text(digits, static_cast<size_t>(end - digits));
  // testlib's validators refuse a negative zero.
  if (text.starts_with('-') && text.find_first_not_of("-0.") == text.npos) text.remove_prefix(1);
  WriteText(text);
}

void Lines::WriteFloat(float value) { WriteFixed(value); }
void Lines::WriteFloat(double value) { WriteFixed(value); }
void Lines::WriteFloat(long double value) { WriteFixed(value); }

}  // namespace confute
