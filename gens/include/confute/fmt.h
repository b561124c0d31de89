// Makes reports print types through their fmt::formatter, from the program's own copy of fmt.
// Include it before any property that uses such a type.
#pragma once

#include <confute/print.h>
#include <fmt/format.h>

#include <string>
#include <type_traits>

// Older versions of fmt format any enum as a number, so T must have a formatter of its own.
template <class T>
requires(std::is_default_constructible_v<fmt::formatter<T>> &&
         !std::is_convertible_v<T, int>) struct confute::internal::LibraryPrinter<T> {
  static std::string Print(const T& value) { return fmt::format("{}", value); }
};
