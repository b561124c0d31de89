#include "suite_folder.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace market {
namespace {

namespace fs = std::filesystem;

constexpr const char* kIndex = "tests.json";
constexpr std::pair<const char*, const char*> kChannelFiles[] = {{"RefreshA", "channel_ref_a_"},
                                                                 {"RefreshB", "channel_ref_b_"},
                                                                 {"SnapshotA", "channel_snap_a_"},
                                                                 {"SnapshotB", "channel_snap_b_"}};

}  // namespace

SuiteFolder::SuiteFolder(const fs::path& path, bool splits)
    : path_((fs::weakly_canonical(fs::absolute(path)) / "").parent_path()),
      draft_(path_.string() + ".unfinished-" + std::to_string(getpid())),
      splits_(splits) {
  if (fs::exists(path_) && !(fs::is_directory(path_) && fs::is_empty(path_)))
    throw std::runtime_error(path_.string() + " is in use; name a new or empty folder");
  if (!fs::create_directories(draft_)) throw std::runtime_error(draft_.string() + " is in the way");
  index_.open(draft_ / kIndex);
  index_ << R"({"tests": [)";
}

SuiteFolder::~SuiteFolder() {
  std::error_code ignored;
  fs::remove_all(draft_, ignored);
}

// The split form loses the order across channels, so the whole test is always written too.
void SuiteFolder::Add(const Json& test) {
  const std::string name = "test_" + std::to_string(++size_);
  const std::string file = name + ".json";
  Write(file, test);
  index_ << (size_ > 1 ? ",\n" : "\n") << Json{{"name", name}, {"file", file}};
  if (!splits_) return;
  Write("internal_" + file, test["output"]);
  for (const auto& [channel, prefix] : kChannelFiles) {
    Json packets = Json::array();
    for (const Json& packet : test["input"]["packets"]) {
      if (packet["Channel"] == channel) packets.push_back(packet);
    }
    Write(prefix + file, {{"packets", std::move(packets)}});
  }
}

void SuiteFolder::Finish() {
  index_ << "\n]}\n";
  Close(index_, kIndex);
  fs::rename(draft_, path_);
}

void SuiteFolder::Write(const std::string& name, const Json& content) const {
  std::ofstream file(draft_ / name);
  file << content.dump() << '\n';
  Close(file, name);
}

void SuiteFolder::Close(std::ofstream& file, const std::string& name) const {
  file.close();
  if (!file)
    throw std::system_error(errno, std::generic_category(),
                            "cannot write " + (path_ / name).string());
}

}  // namespace market
