#include "engine/process/imports.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <utility>

#include "absl/functional/function_ref.h"

namespace confute::internal {
namespace {

// A place in which the loader stores the address of another file's function.
struct Import {
  std::string_view name;
  void** slot;
  bool is_read_only;
};

using ImportVisitor = absl::FunctionRef<void(const Import&)>;

uintptr_t PageOf(uintptr_t address) { return address & ~static_cast<uintptr_t>(getpagesize() - 1); }

void VisitImports(const dl_phdr_info& library, ImportVisitor visit) {
  const ElfW(Dyn)* entry = nullptr;
  std::pair<uintptr_t, uintptr_t> read_only;
  for (const ElfW(Phdr) & segment : std::span(library.dlpi_phdr, library.dlpi_phnum)) {
    const uintptr_t begin = library.dlpi_addr + segment.p_vaddr;
    if (segment.p_type == PT_DYNAMIC) entry = reinterpret_cast<const ElfW(Dyn)*>(begin);
    if (segment.p_type == PT_GNU_RELRO)
      read_only = {PageOf(begin), PageOf(begin + segment.p_memsz)};
  }
  uintptr_t values[DT_NUM] = {};
  for (; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag < DT_NUM) values[entry->d_tag] = entry->d_un.d_val;
  }
  // Some loaders turn these offsets into addresses, and some do not.
  const auto address = [&](int tag) {
    return values[tag] < library.dlpi_addr ? library.dlpi_addr + values[tag] : values[tag];
  };
  const auto* const symbols = reinterpret_cast<const ElfW(Sym)*>(address(DT_SYMTAB));
  const auto* const names = reinterpret_cast<const char*>(address(DT_STRTAB));
  // 32-bit x86 and Arm have relocations of another form, and are left alone.
  if (values[DT_RELASZ] == 0) return;
  for (const auto& [table, size] : {std::pair(DT_JMPREL, DT_PLTRELSZ), {DT_RELA, DT_RELASZ}}) {
    const auto* const first = reinterpret_cast<const ElfW(Rela)*>(address(table));
    for (const ElfW(Rela) & relocation : std::span(first, values[size] / sizeof(*first))) {
      const ElfW(Sym)& symbol = symbols[ELF64_R_SYM(uint64_t{relocation.r_info})];
      const uintptr_t slot = library.dlpi_addr + relocation.r_offset;
      if (symbol.st_name == 0 || symbol.st_shndx != SHN_UNDEF || relocation.r_addend != 0) continue;
      visit({names + symbol.st_name, reinterpret_cast<void**>(slot),
             read_only.first <= slot && slot < read_only.second});
    }
  }
}

void ForEachImport(ImportVisitor visit) {
  dl_iterate_phdr(
      [](dl_phdr_info* file, size_t /*size*/, void* visitor) {
        // The program itself has no name here.
        if (file->dlpi_name[0] != '\0') VisitImports(*file, *static_cast<ImportVisitor*>(visitor));
        return 0;
      },
      &visit);
}

uint64_t CountLoadedFiles() {
  uint64_t count = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* file, size_t /*size*/, void* result) {
        *static_cast<uint64_t*>(result) = file->dlpi_adds;
        return 1;
      },
      &count);
  return count;
}

void SetImport(const Import& import, void* target) {
  void* const page = reinterpret_cast<void*>(PageOf(reinterpret_cast<uintptr_t>(import.slot)));
  if (import.is_read_only && mprotect(page, 1, PROT_READ | PROT_WRITE) != 0) return;
  *import.slot = target;
  if (import.is_read_only) mprotect(page, 1, PROT_READ);
}

}  // namespace

void RedirectImports(std::span<const ImportRedirection> redirections) {
  static constinit uint64_t known_files = 0;
  if (const uint64_t files = CountLoadedFiles(); std::exchange(known_files, files) == files) return;
  ForEachImport([&](const Import& import) {
    for (const auto& [name, target] : redirections) {
      if (name == import.name) SetImport(import, target);
    }
  });
}

bool IsImportedByLibrary(std::string_view function) {
  bool is_imported = false;
  ForEachImport([&](const Import& import) { is_imported |= import.name == function; });
  return is_imported;
}

}  // namespace confute::internal
