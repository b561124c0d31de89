#include <stddef.h>
#include <stdint.h>

void Knock(const uint8_t* data, size_t size);

int HARNESS(const uint8_t* data, size_t size) {
  Knock(data, size);
  return 0;
}

#if defined(OWN_MAIN)
int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*run)(const uint8_t* data, size_t size));
int main(int argc, char** argv) { return LLVMFuzzerRunDriver(&argc, &argv, HARNESS); }
#endif
