// Wrong: an update is measured from the candy's first sweetness, and not from its latest.

#include "solution.h"

class StaleRow : public TreeRow<int64_t> {
 public:
  explicit StaleRow(int n) : TreeRow(n), first_values_(n + 1) {}

  void Set(int i, int value) {
    Add(i, value - first_values_[i]);
    if (first_values_[i] == 0) first_values_[i] = value;
  }

 private:
  std::vector<int> first_values_;
};

int main() { return Solve<StaleRow>(); }
