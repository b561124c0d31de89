// Describes what a printed value leaves out, such as a variant's type or a pointer's symbol, in
// text that stays the same in another build.

#include <confute/internal/chooser.h>
#include <confute/internal/printer.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <optional>
#include <span>

#include "absl/strings/str_replace.h"
#include "engine/support/demangle.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/sha1.h"

// This is null unless the program has MSan.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" __attribute__((weak)) intptr_t __msan_test_shadow(const volatile void*, size_t);

namespace confute::internal {
namespace {

constexpr size_t kIdentityHashDigits = 12;

// Compilers and standard libraries spell one type in different ways.
std::string PortableName(std::string_view type) {
  std::string name =
      absl::StrReplaceAll(SpellableName(type), {{"__cxx11::", ""},
                                                {"__1::", ""},
                                                {"[abi:cxx11]", ""},
                                                {" >", ">"},
                                                {" *", "*"},
                                                {" [", "["},
                                                {"long long unsigned int", "unsigned long long"},
                                                {"long unsigned int", "unsigned long"},
                                                {"short unsigned int", "unsigned short"},
                                                {"long int", "long"},
                                                {"short int", "short"},
                                                {"__int128 unsigned", "unsigned __int128"}});
  for (const char* argument :
       {"allocator", "char_traits", "less", "hash", "equal_to", "default_delete"}) {
    const std::string start = Format(", std::{}<", argument);
    for (size_t at = name.find(start); at != name.npos; at = name.find(start)) {
      size_t end = at + start.size();
      for (int depth = 1; depth > 0 && end < name.size(); ++end)
        depth += (name[end] == '<' ? 1 : 0) - (name[end] == '>' ? 1 : 0);
      name.erase(at, end - at);
    }
  }
  return absl::StrReplaceAll(
      name, {{"basic_string<char>", "string"}, {"basic_string_view<char>", "string_view"}});
}

// A place in the file of the program or of a library.
struct FileAddress {
  const char* path;
  uintptr_t address;
};

std::optional<FileAddress> FindInFiles(uintptr_t address) {
  struct Search {
    uintptr_t address;
    std::optional<FileAddress> found;
  } search = {address, std::nullopt};
  dl_iterate_phdr(
      [](dl_phdr_info* file, size_t /*size*/, void* context) {
        auto& [wanted, found] = *static_cast<Search*>(context);
        const uintptr_t offset = wanted - file->dlpi_addr;
        for (const ElfW(Phdr) & segment : std::span(file->dlpi_phdr, file->dlpi_phnum)) {
          if (segment.p_type == PT_LOAD && offset - segment.p_vaddr < segment.p_memsz)
            found = {*file->dlpi_name == '\0' ? "/proc/self/exe" : file->dlpi_name, offset};
        }
        return found ? 1 : 0;
      },
      &search);
  return search.found;
}

// Demangles the symbol. Returns nothing for a lambda, whose number may change between builds.
std::string NameOfSymbol(std::string_view symbol) {
  std::string name = Demangle(std::string(symbol.substr(0, symbol.find('.'))).c_str());
  return name.find("$_") == name.npos && name.find("{lambda") == name.npos ? PortableName(name)
                                                                           : "";
}

std::string FindSymbol(std::span<const char> file, uintptr_t address) {
  const auto& header = *reinterpret_cast<const ElfW(Ehdr)*>(file.data());
  if (header.e_shoff + header.e_shnum * sizeof(ElfW(Shdr)) > file.size()) return "";
  const std::span sections(reinterpret_cast<const ElfW(Shdr)*>(&file[header.e_shoff]),
                           header.e_shnum);
  for (const ElfW(Shdr) & table : sections) {
    if (table.sh_type != SHT_SYMTAB && table.sh_type != SHT_DYNSYM) continue;
    for (const ElfW(Sym) & symbol :
         std::span(reinterpret_cast<const ElfW(Sym)*>(&file[table.sh_offset]),
                   table.sh_size / sizeof(ElfW(Sym)))) {
      const uintptr_t offset = address - symbol.st_value;
      if (offset >= symbol.st_size || ELF64_ST_TYPE(symbol.st_info) == STT_TLS) continue;
      const std::string name =
          NameOfSymbol(&file[sections[table.sh_link].sh_offset + symbol.st_name]);
      return offset == 0 || name.empty() ? name : Format("{}+{}", name, offset);
    }
  }
  return "";
}

// Names the function or variable at an address, or returns nothing if it has no stable name. This
// reads the ELF file, since a symbolizer is too slow to start and dladdr knows only exported names.
std::string NameOfAddress(uintptr_t address) {
  const std::optional<FileAddress> place = FindInFiles(address);
  if (!place) return "";
  const Descriptor file(open(place->path, O_RDONLY | O_CLOEXEC));
  const off_t end = lseek(file.get(), 0, SEEK_END);
  if (end < static_cast<off_t>(sizeof(ElfW(Ehdr)))) return "";
  const auto size = static_cast<size_t>(end);
  void* content = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (content == MAP_FAILED) return "";
  std::string name = FindSymbol({static_cast<const char*>(content), size}, place->address);
  munmap(content, size);
  return name;
}

uintptr_t WordAt(std::string_view bytes) {
  uintptr_t word = 0;
  bytes.copy(reinterpret_cast<char*>(&word), sizeof(word));
  return word;
}

// Whether the word lies where 64-bit Linux puts heaps and stacks.
bool LooksLikeAddress(uint64_t word) { return word >> 44 != 0 && word >> 48 == 0; }

// Hashes the bytes, with each pointer replaced by its symbol. Returns nothing if they may differ in
// the next process.
std::string NameOfBytes(std::string_view bytes) {
  if (bytes.empty()) return "";
  if (__msan_test_shadow != nullptr && __msan_test_shadow(bytes.data(), bytes.size()) >= 0)
    return "";
  std::string stable;
  for (size_t at = 0; at < bytes.size(); at += sizeof(uintptr_t)) {
    const std::string_view part = bytes.substr(at, sizeof(uintptr_t));
    const uintptr_t word = part.size() == sizeof(uintptr_t) ? WordAt(part) : 0;
    const std::string name =
        LooksLikeAddress(word) || FindInFiles(word) ? NameOfAddress(word) : std::string(part);
    if (name.empty()) return "";
    stable += name;
  }
  return std::string(kBytesIdentity) + Sha1Hex(stable).substr(0, kIdentityHashDigits);
}

}  // namespace

std::string Printer::Identity() const {
  std::string identity;
  for (const auto& [kind, content] : omissions_) {
    if (kind == Omission::Kind::kEvidentType) identity += kEvidentIdentity;
    const std::string fact = kind == Omission::Kind::kBytes     ? NameOfBytes(content)
                             : kind == Omission::Kind::kAddress ? NameOfAddress(WordAt(content))
                                                                : PortableName(content);
    (identity += fact.empty() ? kUnknownIdentity : fact) += '\n';
  }
  return identity;
}

}  // namespace confute::internal
