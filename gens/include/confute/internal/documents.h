// The types of parameter that a sample file can be the value of.
#pragma once

#include <confute/internal/conversion.h>
#include <confute/internal/trace.h>

#include <string_view>

namespace confute::internal {

// A specialization reads a sample into OwnerOf<T>, and saves a T beside its shrunk case. Among a
// property's parameters, the document is the only one of the highest priority.
template <class T>
struct DocumentFormat {
  static constexpr int kPriority = 0;
};

template <class T>
requires ByteContainer<OwnerOf<T>>
struct DocumentFormat<T> {
  static constexpr int kPriority = 1;

  static bool Read(std::string_view sample, OwnerOf<T>& value, ChoiceList& /*out*/) {
    const auto* const first =
        reinterpret_cast<const typename OwnerOf<T>::value_type*>(sample.data());
    value.assign(first, first + sample.size());
    return true;
  }

  CONFUTE_INTERNAL_UNCOVERED static void Save(const T& value) {
    if constexpr (CString<T>) {
      if (value != nullptr) AttachDocument("", value);
    } else {
      std::string bytes;
      for (const auto byte : value) bytes += static_cast<char>(byte);
      AttachDocument("", bytes);
    }
  }
};

}  // namespace confute::internal
