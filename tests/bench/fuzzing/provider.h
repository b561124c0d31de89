// What the FuzzedDataProvider harnesses share.
#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <cstddef>
#include <cstdint>
#include <vector>

// A list with a flag before each element, so that something is left for what follows.
template <class Consume>
auto ConsumeList(FuzzedDataProvider& data, Consume consume) {
  std::vector<decltype(consume(data))> items;
  while (data.ConsumeBool()) items.push_back(consume(data));
  return items;
}

// A list that takes the rest of the input, so that no mutation of one byte cuts it short.
template <class Consume>
auto ConsumeLastList(FuzzedDataProvider& data, Consume consume, size_t max_size = SIZE_MAX) {
  std::vector<decltype(consume(data))> items;
  while (data.remaining_bytes() > 0 && items.size() < max_size) items.push_back(consume(data));
  return items;
}
