// A generator as contestants write them: `print_list SEED` prints n, and n numbers.

#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
  std::srand(argc > 1 ? static_cast<unsigned>(std::atoi(argv[1])) : 0);
  const int n = 1 + std::rand() % 20;
  std::printf("%d\n", n);
  for (int i = 1; i <= n; ++i) std::printf("%d%c", 1 + std::rand() % 100, i < n ? ' ' : '\n');
}
