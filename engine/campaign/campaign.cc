#include "engine/campaign/campaign.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "engine/failure/source_files.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/listing.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

constexpr std::string_view kLockFile = "campaign.lock";
constexpr std::string_view kRepeats = "repeats\n";
constexpr size_t kMaxSampleFileBytes = size_t{1} << 26;

std::string MakeTemporaryFolder() {
  const char* const chosen = std::getenv("TMPDIR");
  const std::string parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string path = AbsolutePath(JoinPath(parent, "confute-hunt-XXXXXX"));
  if (mkdtemp(path.data()) == nullptr)
    throw SystemError(Format("cannot write to {}; TMPDIR can name another folder", parent));
  return path;
}

}  // namespace

bool IsInCampaignFolder(const std::string& path) {
  const std::string absolute = AbsolutePath(path);
  const std::string name = Format("/{}/", kCampaignFolder);
  for (size_t at = 0; (at = absolute.find(name, at)) != std::string::npos; ++at) {
    if (IsRegularFile(JoinPath(absolute.substr(0, at + name.size()), kLockFile))) return true;
  }
  return false;
}

bool HoldsOtherCampaigns(const std::string& out, std::string_view property) {
  std::error_code ignored;
  for (const auto& entry :
       std::filesystem::directory_iterator(JoinPath(out, kCampaignFolder), ignored)) {
    if (entry.is_directory(ignored) && entry.path().filename() != property) return true;
  }
  return false;
}

Campaign::Campaign(std::string_view property, const std::optional<std::string>& out)
    : property_(property), out_(out.value_or(".")) {
  if (out) {
    const std::string parent = JoinPath(*out, kCampaignFolder);
    const std::string lock = JoinPath(parent, kLockFile);
    if (std::error_code error;
        !std::filesystem::is_empty(parent, error) && !error && !IsRegularFile(lock))
      throw Error(
          Format("{} exists, and is not Confute's; choose another folder with --out", parent));
    PrepareFolder(parent);
    folder_ = AbsolutePath(JoinPath(parent, property));
    // Each property locks one byte, so that several can share the folder.
    lock_ = Descriptor(open(lock.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    struct flock range {};
    range.l_type = F_WRLCK;
    range.l_start = static_cast<off_t>(HashBytes(property) % INT32_MAX);
    range.l_len = 1;
    if (fcntl(lock_.get(), F_OFD_SETLK, &range) != 0) {
      if (errno != EAGAIN) throw SystemError(Format("cannot lock {}", lock));
      throw Error(
          Format("another process is running the campaign for {} in {}; for more cores, use --jobs",
                 property, *out));
    }
  } else {
    folder_ = MakeTemporaryFolder();
    owner_of_temporary_ = getpid();
  }
  PrepareFolder(corpus_folder());
  PrepareFolder(record_folder());
  if (const std::string file = JoinPath(folder_, "totals"); IsRegularFile(file))
    totals_ = ParseTotals(ReadFile(file), file);
  earlier_ = totals_.counts;
  Failures();
  for (auto& [name, found] : records_) {
    const std::string verdict = VerdictFile(found.failure);
    found.is_new = false;
    // With no verdict, a kill came before the triage.
    found.can_be_mended =
        IsRegularFile(verdict) ? FileHolds(verdict, kRepeats) : IsOlderThanProgram(name);
  }
}

Campaign::~Campaign() {
  std::error_code ignored;
  if (getpid() == owner_of_temporary_) std::filesystem::remove_all(folder_, ignored);
}

void Campaign::Advance(Duration elapsed, FuzzerCounts counts) {
  counts.runs += earlier_.runs;
  counts.rejected += earlier_.rejected;
  if (counts.edges == 0) counts.corpus = totals_.counts.corpus;
  most_edges_ = std::max(most_edges_, counts.edges);
  counts.edges = most_edges_ == 0 ? earlier_.edges : most_edges_;
  totals_.Advance(elapsed, counts);
}

void Campaign::SaveTotals() {
  if (owner_of_temporary_ == 0)
    WriteFileAtomically(JoinPath(folder_, "totals"), SerializeTotals(totals_));
}

std::string Campaign::VerdictFile(const Failure& failure) const {
  return Format("{}/verdicts/{}", folder_, BaseName(failure.id));
}

void Campaign::NoteWhetherItRepeats(const Failure& failure, bool repeats) const {
  const std::string error =
      TryToSave(VerdictFile(failure), repeats ? kRepeats : "does not repeat\n");
  if (!error.empty()) throw Error(error);
}

void Campaign::SaveSample(const std::vector<std::string>& inputs) const {
  std::string text;
  for (const std::string& input : inputs) text += Format("{} {}", input.size(), input);
  if (owner_of_temporary_ == 0) WriteFileAtomically(JoinPath(folder_, "sample"), text);
}

std::vector<std::string> Campaign::LoadSample() const {
  const std::string file = JoinPath(folder_, "sample");
  std::istringstream in(IsRegularFile(file) ? ReadFile(file, kMaxSampleFileBytes) : "");
  std::vector<std::string> inputs;
  for (size_t size = 0; in >> size && size <= kMaxInputBytes;) {
    std::string input(size, '\0');
    if (in.ignore().read(input.data(), static_cast<std::streamsize>(size)))
      inputs.push_back(std::move(input));
  }
  return inputs;
}

std::vector<Campaign::Found> Campaign::Failures() {
  for (const std::string& path : FilesAt(record_folder())) {
    if (records_.contains(path)) continue;
    std::optional<FailureRecord> record = ParseRecord(ReadFile(path));
    if (!record) throw Error(Format("{} is damaged, or from a later release", path));
    record->file = JoinPath(out_, record->file);
    records_.emplace(path, Found{*std::move(record), true});
  }
  std::vector<Found> failures;
  for (const auto& [name, found] : records_) {
    if (IsRegularFile(found.file)) failures.push_back(found);
  }
  return failures;
}

}  // namespace confute::internal
