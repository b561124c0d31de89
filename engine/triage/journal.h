// Work that outlives its process: records, by key, in a file that only grows. A record that a kill
// cut short is dropped. Only the build that wrote a journal reads it, so it has no fixed format.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "engine/support/files.h"

namespace confute::internal {

// A record lists its fields in `void Visit(auto& field)`, which serves to write and to read it.
class RecordWriter {
 public:
  template <class... Ts>
  void operator()(const Ts&... fields) {
    (Put(fields), ...);
  }

  std::string bytes;

 private:
  template <class T>
  void Put(const T& field) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      bytes.append(reinterpret_cast<const char*>(&field), sizeof(field));
    } else {
      Put(field.size());
      bytes.append(reinterpret_cast<const char*>(field.data()), field.size() * sizeof(field[0]));
    }
  }
};

class RecordReader {
 public:
  explicit RecordReader(std::string_view bytes) : rest_(bytes) {}

  template <class... Ts>
  void operator()(Ts&... fields) {
    (Take(fields), ...);
  }

 private:
  template <class T>
  void Take(T& field) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      rest_.remove_prefix(rest_.copy(reinterpret_cast<char*>(&field), sizeof(field)));
    } else {
      size_t size = 0;
      Take(size);
      field.resize(size);
      rest_.remove_prefix(
          rest_.copy(reinterpret_cast<char*>(field.data()), size * sizeof(field[0])));
    }
  }

  std::string_view rest_;
};

// Safe to part between threads. Methods throw Error if the file cannot be used.
class Journal {
 public:
  explicit Journal(std::string path);

  bool has_earlier_work() const { return !earlier_.empty(); }

  // These know only what an earlier process saved.
  bool Has(const std::string& key) const { return earlier_.contains(key); }
  template <class Record>
  std::optional<Record> Find(const std::string& key) const {
    const std::optional<std::string> bytes = Read(key);
    if (!bytes) return std::nullopt;
    Record record;
    RecordReader reader(*bytes);
    record.Visit(reader);
    return record;
  }

  template <class Record>
  void Save(std::string_view key, Record& record) {
    RecordWriter writer;
    record.Visit(writer);
    Append(key, writer.bytes);
  }

  void Delete();

 private:
  struct Place {
    off_t offset;
    size_t size;
  };

  std::optional<std::string> Read(const std::string& key) const;
  std::string ReadAt(Place place) const;
  void Append(std::string_view key, std::string_view bytes);

  std::string path_;
  Descriptor file_;
  std::map<std::string, Place> earlier_;
  std::mutex mutex_;
};

}  // namespace confute::internal
