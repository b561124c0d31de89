// Every limit that a user can meet.
#pragma once

#include <cstddef>
#include <cstdint>

namespace confute::internal {

inline constexpr size_t kMaxInputBytes = size_t{16} << 20;
inline constexpr uint32_t kMaxNodes = uint32_t{1} << 22;
inline constexpr uint32_t kMaxTextBytes = uint32_t{64} << 20;
inline constexpr size_t kMaxScheduleBytes = UINT16_MAX;
// Spans deeper than this hold only simplest values, which ends recursion.
inline constexpr uint32_t kMaxSpanDepth = 1024;
// A generator whose own calls go this deep is taken never to end.
inline constexpr uint32_t kMaxRecursion = 4096;
inline constexpr size_t kMaxTranscriptBytes = size_t{128} << 20;
// The size of an exported case. One byte of a string may take four bytes there.
inline constexpr size_t kMaxTextCaseBytes = size_t{128} << 20;
// Its nesting, which is up to twice that of the spans.
inline constexpr uint32_t kMaxTextCaseDepth = 2 * kMaxSpanDepth;
// The most elements in all the recipes of one case.
inline constexpr uint64_t kMaxElementsInCase = uint64_t{1} << 25;
// A call is left out of a parallel program if its preconditions take more states to check.
inline constexpr size_t kMaxInterleavedStates = 4096;
// A parallel program is rejected if finding an order for it takes more steps.
inline constexpr uint64_t kMaxStepsToOrderAProgram = 1'000'000;
// Limits on one stage's script: the events in its longest run, and the nesting of its parts.
inline constexpr uint32_t kMaxScriptEvents = 100'000;
inline constexpr uint32_t kMaxScriptDepth = 100;
// Limits on a strategy file: its size, the steps of one pipeline, and its parts once expanded.
inline constexpr size_t kMaxStrategyBytes = size_t{1} << 20;
inline constexpr size_t kMaxStrategySteps = 100;
inline constexpr uint32_t kMaxStrategyParts = 200'000;
// Limits on a grammar: each of its files, brackets within a rule, and a count of repeats.
inline constexpr size_t kMaxGrammarBytes = size_t{4} << 20;
inline constexpr uint32_t kMaxGrammarNesting = 100;
inline constexpr uint32_t kMaxGrammarCount = 100'000;
inline constexpr size_t kMaxGrammarStates = 1'000'000;
// Limits on the shortest derivation of any of its rules.
inline constexpr uint64_t kMaxShortestSteps = 1'000'000;
inline constexpr uint32_t kMaxShortestHeight = 1000;
// The parser gives up beyond these, and keeps the rest of a sample as literal text. A unit is a
// token, or a character where there is no lexer.
inline constexpr uint64_t kParseStepsForAnyText = 20'000'000;
inline constexpr uint64_t kParseStepsPerUnit = 2000;
inline constexpr size_t kMaxParseItems = size_t{1} << 24;
// The printed size of a seed whose choices can be searched for.
inline constexpr size_t kMaxSearchedSeedBytes = 1000;
// A longer trace keeps its start and its end.
inline constexpr size_t kMaxTraceLines = 400;
// Limits on the files saved beside a shrunk case. Text that would not fit is left out whole.
inline constexpr size_t kMaxAttachments = 4;
inline constexpr size_t kMaxAttachmentBytes = size_t{256} << 10;
// Longer values are abridged in reports for people, and whole in JSON.
inline constexpr size_t kMaxPrintedBytes = 2000;

}  // namespace confute::internal
