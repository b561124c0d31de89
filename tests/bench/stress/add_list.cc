// A solution: adds up all the numbers that it reads.

#include <cstdio>

int main() {
  int sum = 0;
  for (int value = 0; std::scanf("%d", &value) == 1;) sum += value;
  std::printf("%d\n", sum);
}
