// Reads the Exif data of a JPEG file, and prints each entry and maker note into a buffer.

#include <libexif/exif-data.h>
#include <stddef.h>
#include <stdint.h>

static char text[256];

static void OnEntry(ExifEntry* entry, void* user) {
  exif_entry_get_value(entry, text, sizeof(text));
}
static void OnContent(ExifContent* content, void* user) {
  exif_content_foreach_entry(content, OnEntry, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  ExifData* exif = exif_data_new_from_data(data, (unsigned)size);
  if (exif == NULL) return 0;
  exif_data_foreach_content(exif, OnContent, NULL);
  ExifMnoteData* notes = exif_data_get_mnote_data(exif);
  for (unsigned i = 0; i < exif_mnote_data_count(notes); ++i)
    exif_mnote_data_get_value(notes, i, text, sizeof(text));
  exif_data_unref(exif);
  return 0;
}
