// Stands in for clang's <fuzzer/FuzzedDataProvider.h> in an adopted harness. Every input gives the
// same values as it does there, and the engine learns of each. It is C++11, and throws nothing.
//
// The last parameter of each method names its caller in reports. Leave it out.

// Without libc++, an MSan build has an engine whose writes MSan does not see. It takes clang's.
#include <cstddef>
#if defined(__has_feature) && !defined(_LIBCPP_VERSION)
#if __has_feature(memory_sanitizer)
#include_next <fuzzer/FuzzedDataProvider.h>
#endif
#endif

// Clang's own guard, so that a harness's private copy of that header is passed over after this one.
#ifndef LLVM_FUZZER_FUZZED_DATA_PROVIDER_H_
#define LLVM_FUZZER_FUZZED_DATA_PROVIDER_H_

#include <confute/internal/provider.h>
#include <confute/internal/provider_floats.h>

// Harnesses rely on getting all of these.
#include <algorithm>
#include <array>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// A subclass sees the private names too, so they have a prefix, lest they hide a harness's own.
class FuzzedDataProvider {
  using ConfuteMethod = ::confute::internal::ProviderMethod;
  using ConfutePicked = ::confute::internal::PickedItem;
  using ConfuteSite = ::confute::internal::CallSite;
  using ConfuteText = ::confute::internal::ProviderText;

 public:
  // These two are always inlined, since a prebuilt library may define clang's under the same
  // symbols.
  __attribute__((always_inline)) FuzzedDataProvider(const uint8_t* data, size_t size)
      : confute_cursor_{data, size} {
    OpenProvider(confute_cursor_);
  }
  __attribute__((always_inline)) size_t remaining_bytes() { return BytesLeft(confute_cursor_); }

  FuzzedDataProvider(const FuzzedDataProvider&) = delete;
  FuzzedDataProvider& operator=(const FuzzedDataProvider&) = delete;

  bool ConsumeBool(ConfuteSite site = ConfuteSite::Here()) {
    return ConfuteInteger(site, ConfuteMethod::kBool, false, true);
  }

  template <class T>
  T ConsumeIntegral(ConfuteSite site = ConfuteSite::Here()) {
    return ConfuteInteger(site, ConfuteMethod::kIntegral, std::numeric_limits<T>::min(),
                          std::numeric_limits<T>::max());
  }

  template <class T>
  T ConsumeIntegralInRange(T min, T max, ConfuteSite site = ConfuteSite::Here()) {
    return ConfuteInteger(site, ConfuteMethod::kIntegralInRange, min, max);
  }

  template <class T>
  T ConsumeEnum(ConfuteSite site = ConfuteSite::Here()) {
    static_assert(std::is_enum<T>::value, "ConsumeEnum needs an enum with a kMaxValue");
    return static_cast<T>(ConfuteInteger<uint32_t>(site, ConfuteMethod::kEnum, 0,
                                                   static_cast<uint32_t>(T::kMaxValue)));
  }

  template <class T, size_t size>
  T PickValueInArray(const T (&array)[size], ConfuteSite site = ConfuteSite::Here()) {
    return ConfutePick<T>(site, array, size);
  }

  template <class T, size_t size>
  T PickValueInArray(const std::array<T, size>& array, ConfuteSite site = ConfuteSite::Here()) {
    static_assert(size > 0, "PickValueInArray needs an array that is not empty");
    return ConfutePick<T>(site, array.data(), size);
  }

  template <class T>
  T PickValueInArray(std::initializer_list<const T> list, ConfuteSite site = ConfuteSite::Here()) {
    return ConfutePick<T>(site, list.begin(), list.size());
  }

  template <class T>
  T ConsumeProbability(ConfuteSite site = ConfuteSite::Here()) {
    return ConfuteFloat<T>(site, ConfuteMethod::kProbability, 0, 1);
  }

  template <class T>
  T ConsumeFloatingPoint(ConfuteSite site = ConfuteSite::Here()) {
    return ConfuteFloat(site, ConfuteMethod::kFloatingPoint, std::numeric_limits<T>::lowest(),
                        std::numeric_limits<T>::max());
  }

  template <class T>
  T ConsumeFloatingPointInRange(T min, T max, ConfuteSite site = ConfuteSite::Here()) {
    return ConfuteFloat(site, ConfuteMethod::kFloatingPointInRange, min, max);
  }

  template <class T>
  std::vector<T> ConsumeBytes(size_t num_bytes, ConfuteSite site = ConfuteSite::Here()) {
    return ConfuteToVector<T>(TakeBytes(confute_cursor_, site, ConfuteMethod::kBytes, num_bytes),
                              0);
  }

  template <class T>
  std::vector<T> ConsumeBytesWithTerminator(size_t num_bytes, T terminator = 0,
                                            ConfuteSite site = ConfuteSite::Here()) {
    std::vector<T> bytes = ConfuteToVector<T>(
        TakeBytes(confute_cursor_, site, ConfuteMethod::kBytesWithTerminator, num_bytes), 1);
    bytes.back() = terminator;
    return bytes;
  }

  template <class T>
  std::vector<T> ConsumeRemainingBytes(ConfuteSite site = ConfuteSite::Here()) {
    return ConfuteToVector<T>(
        TakeBytes(confute_cursor_, site, ConfuteMethod::kRemainingBytes, SIZE_MAX), 0);
  }

  size_t ConsumeData(void* destination, size_t num_bytes, ConfuteSite site = ConfuteSite::Here()) {
    const ConfuteText text = TakeBytes(confute_cursor_, site, ConfuteMethod::kData, num_bytes);
    std::memcpy(destination, text.data, text.size);
    return text.size;
  }

  std::string ConsumeBytesAsString(size_t num_bytes, ConfuteSite site = ConfuteSite::Here()) {
    return ConfuteToString(
        TakeBytes(confute_cursor_, site, ConfuteMethod::kBytesAsString, num_bytes));
  }

  std::string ConsumeRemainingBytesAsString(ConfuteSite site = ConfuteSite::Here()) {
    return ConfuteToString(
        TakeBytes(confute_cursor_, site, ConfuteMethod::kRemainingBytesAsString, SIZE_MAX));
  }

  std::string ConsumeRandomLengthString(size_t max_length, ConfuteSite site = ConfuteSite::Here()) {
    std::string text = ConfuteToString(TakeEscaped(confute_cursor_, site, max_length));
    text.resize(::confute::internal::Unescape(&text[0], text.size()));
    text.shrink_to_fit();
    return text;
  }

  std::string ConsumeRandomLengthString(ConfuteSite site = ConfuteSite::Here()) {
    return ConsumeRandomLengthString(SIZE_MAX, site);
  }

 private:
  template <class T>
  T ConfuteInteger(ConfuteSite site, ConfuteMethod method, T min, T max) {
    static_assert(std::is_integral<T>::value && sizeof(T) <= sizeof(uint64_t),
                  "this method needs an integer type of at most 64 bits");
    // NOLINTNEXTLINE(bugprone-signed-char-misuse)
    return static_cast<T>(TakeInteger(confute_cursor_, site, method, static_cast<uint64_t>(min),
                                      static_cast<uint64_t>(max), std::is_signed<T>::value));
  }

  template <class T>
  T ConfuteFloat(ConfuteSite site, ConfuteMethod method, T min, T max) {
    static_assert(std::is_floating_point<T>::value, "this method needs a floating-point type");
    return FloatAt(TakeFraction(confute_cursor_, site, method, min, max), min, max);
  }

  template <class T>
  T ConfutePick(ConfuteSite site, const T* items, size_t count) {
    return items[TakeIndex(confute_cursor_, site, items, count, &ConfuteReadItem<T>)];
  }

  template <class T>
  static ConfutePicked ConfuteReadItem(const void* items, size_t index) {
    using IsWhole =
        std::integral_constant<bool, std::is_integral<T>::value || std::is_enum<T>::value>;
    return ConfuteShow(static_cast<const T*>(items)[index], IsWhole());
  }
  template <class T>
  static ConfutePicked ConfuteShow(const T& item, std::true_type /*is_whole*/) {
    const ConfutePicked::Form form =
        std::is_unsigned<T>::value ? ConfutePicked::kUnsigned : ConfutePicked::kSigned;
    return {form, static_cast<uint64_t>(item), 0, {}};
  }
  template <class T>
  static ConfutePicked ConfuteShow(const T& /*item*/, std::false_type /*is_whole*/) {
    return {ConfutePicked::kUnprintable, 0, 0, {}};
  }
  static ConfutePicked ConfuteShow(float item, std::false_type /*is_whole*/) {
    return {ConfutePicked::kFloat, 0, static_cast<double>(item), {}};
  }
  static ConfutePicked ConfuteShow(double item, std::false_type /*is_whole*/) {
    return {ConfutePicked::kFloat, 0, item, {}};
  }
  static ConfutePicked ConfuteShow(const char* item, std::false_type /*is_whole*/) {
    return {ConfutePicked::kCString, 0, 0, {item, 0}};
  }
  static ConfutePicked ConfuteShow(const std::string& item, std::false_type /*is_whole*/) {
    return {ConfutePicked::kText, 0, 0, {item.data(), item.size()}};
  }

  // The result has no spare capacity, so that ASan sees a read past the end.
  template <class T>
  static std::vector<T> ConfuteToVector(ConfuteText text, size_t extra) {
    static_assert(sizeof(T) == 1, "this method needs a type of one byte");
    std::vector<T> bytes(text.size + extra);
    if (text.size != 0) std::memcpy(bytes.data(), text.data, text.size);
    return bytes;
  }

  static std::string ConfuteToString(ConfuteText text) { return {text.data, text.size}; }

  // Laid out as clang's is, so that a provider can be passed to code that was built with that one.
  ::confute::internal::ProviderCursor confute_cursor_;
};

#endif  // LLVM_FUZZER_FUZZED_DATA_PROVIDER_H_
