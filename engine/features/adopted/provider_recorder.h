// Turns one run of an adopted harness into a case.
//
// When there is an input, the provider reads its bytes and the recorder only notes the values.
// Choices from any other supplier have no bytes yet, so that run is a rehearsal: the provider
// returns the choices, and the harness's buffer is a guess. A failure in a rehearsal must be
// confirmed on bytes.
#pragma once

#include <confute/internal/chooser.h>
#include <confute/internal/provider.h>

#include <atomic>
#include <cstdlib>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/choice/case.h"
#include "engine/features/adopted/provider_layout.h"

namespace confute::internal {

// Only the first provider over the input is recorded. The bytes that any other reads are already in
// the case, as a string or as the values of the first.
class ProviderRecorder {
 public:
  explicit ProviderRecorder(Chooser& chooser);
  ProviderRecorder(const ProviderRecorder&) = delete;
  ProviderRecorder& operator=(const ProviderRecorder&) = delete;
  ~ProviderRecorder();

  // The harness's copy of the input. It is allocated at its exact size, so that ASan sees
  // overflows.
  const uint8_t* data() const { return copy_.get(); }
  size_t size() const { return input_.size(); }
  bool WasOverwritten() const;

  static void Open(ProviderCursor& cursor);
  // Null if this provider is not recorded.
  static ProviderRecorder* Of(const ProviderCursor& cursor);

  // Each takes a request with its tag, bounds and placement. Unless this is a rehearsal, it also
  // holds the value that was read. They return the value that the harness is to get.
  uint64_t Number(Node request);
  std::string_view String(Node request, std::string_view text);
  // For a value that is made of the numbers between these two calls.
  void OpenGroup(Tag tag);
  void CloseGroup();

  bool is_rehearsal() const { return is_rehearsal_; }
  // In a rehearsal, takes this much from the provider's count of bytes.
  void ConsumeBytes(size_t size);
  // Whether the harness has asked how many bytes are left since its last draw.
  bool WasSizeJustQueried() const { return size_query_at_ == buffer_.node_count; }
  void NoteSizeQuery() { size_query_at_ = buffer_.node_count; }

  // Room for any string of the recorded provider, with every byte doubled.
  static std::span<char> Scratch();

  bool describing() const { return chooser_.describing(); }
  // Describes the last number, string or group.
  void Describe(std::string_view name, std::string_view type, std::string_view text);

 private:
  struct Free {
    void operator()(uint8_t* memory) const { std::free(memory); }
  };

  std::string_view GuessInput();
  void Claim(ProviderCursor& cursor, size_t offset);
  void AppendText(Node node, std::string_view text);
  void AppendRawPart(Placement placement, std::string_view text);
  void NotePosition();
  bool HasRoom() const;

  Chooser& chooser_;
  CaseBuffer& buffer_;
  bool is_rehearsal_;
  std::string guess_;
  std::string_view input_;
  std::unique_ptr<uint8_t, Free> copy_;
  std::atomic<bool> is_claimed_ = false;
  std::atomic<ProviderCursor*> cursor_ = nullptr;
  NodeId last_ = 0;
  NodeId group_ = 0;
  NodeId size_query_at_ = kNoNode;
  uint32_t short_label_ = 0;  // The read at which the rehearsed case runs out of input.
  uint32_t reads_past_end_ = 0;
  bool is_exhausted_ = false;  // No input could have bytes left for later draws.
};

}  // namespace confute::internal
