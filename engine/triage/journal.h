// Saves the progress of a triage, as keyed records in an append-only file. A record that was cut
// short by a kill is dropped. Only the build that wrote a journal reads it, so it has no fixed
// format.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "absl/functional/function_ref.h"
#include "engine/support/files.h"

namespace confute::internal {

// Calls `copy` on each range of bytes in a record, either to save the range or to fill it. A record
// is a trivially copyable value, a string or vector of such values, or a struct whose `Fields()`
// returns a std::tie of records.
template <class Record>
void CopyRecord(Record& record, absl::FunctionRef<void(char* bytes, size_t size)> copy) {
  if constexpr (std::is_trivially_copyable_v<Record>) {
    copy(reinterpret_cast<char*>(&record), sizeof(record));
  } else if constexpr (requires { record.Fields(); }) {
    std::apply([&](auto&... fields) { (CopyRecord(fields, copy), ...); }, record.Fields());
  } else {
    size_t size = record.size();
    CopyRecord(size, copy);
    record.resize(size);
    copy(reinterpret_cast<char*>(record.data()), size * sizeof(record[0]));
  }
}

// Several threads may use it at once. Its methods throw Error if the file cannot be used.
class Journal {
 public:
  explicit Journal(std::string path);

  bool has_earlier_work() const { return !earlier_.empty(); }

  // These see only the records that an earlier process saved.
  bool Has(const std::string& key) const { return earlier_.contains(key); }
  template <class Record>
  std::optional<Record> Find(const std::string& key) const {
    if (!Has(key)) return std::nullopt;
    const std::string saved = ReadAt(earlier_.at(key));
    size_t at = 0;
    Record record{};
    CopyRecord(record, [&](char* bytes, size_t size) { at += saved.copy(bytes, size, at); });
    return record;
  }

  template <class Record>
  void Save(std::string_view key, Record& record) {
    std::string body(key);
    CopyRecord(record, [&](const char* bytes, size_t size) { body.append(bytes, size); });
    Append(key.size(), body);
  }

  void Delete();

 private:
  struct Place {
    off_t offset;
    size_t size;
  };

  std::string ReadAt(Place place) const;
  void Append(size_t key_size, const std::string& body);

  std::string path_;
  Descriptor file_;
  std::map<std::string, Place> earlier_;
  std::mutex mutex_;
};

}  // namespace confute::internal
