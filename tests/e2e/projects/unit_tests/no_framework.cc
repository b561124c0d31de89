#include <confute/for_all.h>

#include <iostream>

int main() {
  const auto result = confute::ForAll([](unsigned x) { return x < 1000; });
  std::cout << result;
  return result ? 0 : 1;
}
