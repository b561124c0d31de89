// libFuzzer deletes an input when it finds a shorter one, and with it the time of its discovery.
int __wrap_unlink(const char* path) {
  (void)path;
  return 0;
}
