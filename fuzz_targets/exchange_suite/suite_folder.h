// A folder of tests, which appears whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

#include "test_json.h"

namespace market {

// All of it throws std::runtime_error if it cannot write.
class SuiteFolder {
 public:
  // Refuses a folder that already holds files. With `splits`, each test also gets a file for each
  // channel, and one for its transitions.
  SuiteFolder(const std::filesystem::path& path, bool splits);
  SuiteFolder(const SuiteFolder&) = delete;
  SuiteFolder& operator=(const SuiteFolder&) = delete;
  ~SuiteFolder();

  void Add(const Json& test);
  void Finish();

  uint64_t size() const { return size_; }

 private:
  void Write(const std::string& name, const Json& content) const;
  void Close(std::ofstream& file, const std::string& name) const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  bool splits_;
  std::ofstream index_;
  uint64_t size_ = 0;
};

}  // namespace market
