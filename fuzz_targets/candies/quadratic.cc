// Right, but too slow: it walks every stretch.

#include "solution.h"

class PlainRow {
 public:
  explicit PlainRow(int n) : values_(n + 1) {}

  void Set(int i, int value) { values_[i] = value; }

  int64_t Score(int l, int r) const {
    int64_t score = 0;
    for (int i = l; i <= r; ++i) score += ((i - l) % 2 == 0 ? 1 : -1) * values_[i] * (i - l + 1);
    return score;
  }

 private:
  std::vector<int64_t> values_;
};

int main() { return Solve<PlainRow>(); }
