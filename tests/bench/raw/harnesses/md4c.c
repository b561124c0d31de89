// Turns Markdown into HTML, with the extensions on.

#include <md4c-html.h>
#include <stddef.h>
#include <stdint.h>

static void Discard(const MD_CHAR* text, MD_SIZE size, void* user) {}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const unsigned flags =
      MD_DIALECT_GITHUB | MD_FLAG_LATEXMATHSPANS | MD_FLAG_WIKILINKS | MD_FLAG_UNDERLINE;
  md_html((const MD_CHAR*)data, (MD_SIZE)size, Discard, NULL, flags, 0);
  return 0;
}
