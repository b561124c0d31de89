// Stands in for clang's <fuzzer/FuzzedDataProvider.h> in an adopted harness. Every input gives the
// same values as it does there, and the engine learns of each. It is C++11, and throws nothing.
//
// The last parameter of each method names its caller in reports. Leave it out.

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

class FuzzedDataProvider {
  using Method = ::confute::internal::ProviderMethod;
  using Picked = ::confute::internal::PickedItem;
  using Site = ::confute::internal::CallSite;
  using Text = ::confute::internal::ProviderText;

 public:
  // These two are always inlined, since a prebuilt library may define clang's under the same
  // symbols.
  __attribute__((always_inline)) FuzzedDataProvider(const uint8_t* data, size_t size)
      : cursor_{data, size} {
    OpenProvider(cursor_);
  }
  __attribute__((always_inline)) size_t remaining_bytes() { return BytesLeft(cursor_); }

  FuzzedDataProvider(const FuzzedDataProvider&) = delete;
  FuzzedDataProvider& operator=(const FuzzedDataProvider&) = delete;

  bool ConsumeBool(Site site = Site::Here()) { return Integer(site, Method::kBool, false, true); }

  template <class T>
  T ConsumeIntegral(Site site = Site::Here()) {
    return Integer(site, Method::kIntegral, std::numeric_limits<T>::min(),
                   std::numeric_limits<T>::max());
  }

  template <class T>
  T ConsumeIntegralInRange(T min, T max, Site site = Site::Here()) {
    return Integer(site, Method::kIntegralInRange, min, max);
  }

  template <class T>
  T ConsumeEnum(Site site = Site::Here()) {
    static_assert(std::is_enum<T>::value, "ConsumeEnum needs an enum with a kMaxValue");
    return static_cast<T>(
        Integer<uint32_t>(site, Method::kEnum, 0, static_cast<uint32_t>(T::kMaxValue)));
  }

  template <class T, size_t size>
  T PickValueInArray(const T (&array)[size], Site site = Site::Here()) {
    return Pick<T>(site, array, size);
  }

  template <class T, size_t size>
  T PickValueInArray(const std::array<T, size>& array, Site site = Site::Here()) {
    static_assert(size > 0, "PickValueInArray needs an array that is not empty");
    return Pick<T>(site, array.data(), size);
  }

  template <class T>
  T PickValueInArray(std::initializer_list<const T> list, Site site = Site::Here()) {
    return Pick<T>(site, list.begin(), list.size());
  }

  template <class T>
  T ConsumeProbability(Site site = Site::Here()) {
    return Float<T>(site, Method::kProbability, 0, 1);
  }

  template <class T>
  T ConsumeFloatingPoint(Site site = Site::Here()) {
    return Float(site, Method::kFloatingPoint, std::numeric_limits<T>::lowest(),
                 std::numeric_limits<T>::max());
  }

  template <class T>
  T ConsumeFloatingPointInRange(T min, T max, Site site = Site::Here()) {
    return Float(site, Method::kFloatingPointInRange, min, max);
  }

  template <class T>
  std::vector<T> ConsumeBytes(size_t num_bytes, Site site = Site::Here()) {
    return ToVector<T>(TakeBytes(cursor_, site, Method::kBytes, num_bytes), 0);
  }

  template <class T>
  std::vector<T> ConsumeBytesWithTerminator(size_t num_bytes, T terminator = 0,
                                            Site site = Site::Here()) {
    std::vector<T> bytes =
        ToVector<T>(TakeBytes(cursor_, site, Method::kBytesWithTerminator, num_bytes), 1);
    bytes.back() = terminator;
    return bytes;
  }

  template <class T>
  std::vector<T> ConsumeRemainingBytes(Site site = Site::Here()) {
    return ToVector<T>(TakeBytes(cursor_, site, Method::kRemainingBytes, SIZE_MAX), 0);
  }

  size_t ConsumeData(void* destination, size_t num_bytes, Site site = Site::Here()) {
    const Text text = TakeBytes(cursor_, site, Method::kData, num_bytes);
    std::memcpy(destination, text.data, text.size);
    return text.size;
  }

  std::string ConsumeBytesAsString(size_t num_bytes, Site site = Site::Here()) {
    return ToString(TakeBytes(cursor_, site, Method::kBytesAsString, num_bytes));
  }

  std::string ConsumeRemainingBytesAsString(Site site = Site::Here()) {
    return ToString(TakeBytes(cursor_, site, Method::kRemainingBytesAsString, SIZE_MAX));
  }

  std::string ConsumeRandomLengthString(size_t max_length, Site site = Site::Here()) {
    std::string text = ToString(TakeEscaped(cursor_, site, max_length));
    text.resize(::confute::internal::Unescape(&text[0], text.size()));
    text.shrink_to_fit();
    return text;
  }

  std::string ConsumeRandomLengthString(Site site = Site::Here()) {
    return ConsumeRandomLengthString(SIZE_MAX, site);
  }

 private:
  template <class T>
  T Integer(Site site, Method method, T min, T max) {
    static_assert(std::is_integral<T>::value && sizeof(T) <= sizeof(uint64_t),
                  "this method needs an integer type of at most 64 bits");
    // NOLINTNEXTLINE(bugprone-signed-char-misuse)
    return static_cast<T>(TakeInteger(cursor_, site, method, static_cast<uint64_t>(min),
                                      static_cast<uint64_t>(max), std::is_signed<T>::value));
  }

  template <class T>
  T Float(Site site, Method method, T min, T max) {
    static_assert(std::is_floating_point<T>::value, "this method needs a floating-point type");
    return FloatAt(TakeFraction(cursor_, site, method, min, max), min, max);
  }

  template <class T>
  T Pick(Site site, const T* items, size_t count) {
    return items[TakeIndex(cursor_, site, items, count, &ReadItem<T>)];
  }

  template <class T>
  static Picked ReadItem(const void* items, size_t index) {
    using IsWhole =
        std::integral_constant<bool, std::is_integral<T>::value || std::is_enum<T>::value>;
    return Show(static_cast<const T*>(items)[index], IsWhole());
  }
  template <class T>
  static Picked Show(const T& item, std::true_type /*is_whole*/) {
    const Picked::Form form = std::is_unsigned<T>::value ? Picked::kUnsigned : Picked::kSigned;
    return {form, static_cast<uint64_t>(item), 0, {}};
  }
  template <class T>
  static Picked Show(const T& /*item*/, std::false_type /*is_whole*/) {
    return {Picked::kUnprintable, 0, 0, {}};
  }
  static Picked Show(float item, std::false_type /*is_whole*/) {
    return {Picked::kFloat, 0, static_cast<double>(item), {}};
  }
  static Picked Show(double item, std::false_type /*is_whole*/) {
    return {Picked::kFloat, 0, item, {}};
  }
  static Picked Show(const char* item, std::false_type /*is_whole*/) {
    return {Picked::kCString, 0, 0, {item, 0}};
  }
  static Picked Show(const std::string& item, std::false_type /*is_whole*/) {
    return {Picked::kText, 0, 0, {item.data(), item.size()}};
  }

  // The result has no spare capacity, so that ASan sees a read past the end.
  template <class T>
  static std::vector<T> ToVector(Text text, size_t extra) {
    static_assert(sizeof(T) == 1, "this method needs a type of one byte");
    std::vector<T> bytes(text.size + extra);
    if (text.size != 0) std::memcpy(bytes.data(), text.data, text.size);
    return bytes;
  }

  static std::string ToString(Text text) { return {text.data, text.size}; }

  // Laid out as clang's is, so that a provider can be passed to code that was built with that one.
  ::confute::internal::ProviderCursor cursor_;
};

#endif  // LLVM_FUZZER_FUZZED_DATA_PROVIDER_H_
