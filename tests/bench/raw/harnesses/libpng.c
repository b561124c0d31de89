// Decodes a small PNG image. Its CRCs are checked, as they are by default.

#include <png.h>
#include <stdint.h>
#include <string.h>

enum { kMaxSide = 64, kMaxChunk = 1 << 16 };

typedef struct {
  const uint8_t* data;
  size_t size;
} Input;

static void Read(png_structp png, png_bytep out, size_t size) {
  Input* input = png_get_io_ptr(png);
  if (size > input->size) png_error(png, "cut short");
  memcpy(out, input->data, size);
  input->data += size;
  input->size -= size;
}

static void OnError(png_structp png, const char* message) { png_longjmp(png, 1); }
static void OnWarning(png_structp png, const char* message) {}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  Input input = {data, size};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, OnError, OnWarning);
  png_infop info = png_create_info_struct(png);
  if (setjmp(png_jmpbuf(png)) == 0) {
    png_set_read_fn(png, &input, Read);
    png_set_user_limits(png, kMaxSide, kMaxSide);
    png_set_chunk_malloc_max(png, kMaxChunk);
    png_read_png(png, info,
                 PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_SCALE_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
  }
  png_destroy_read_struct(&png, &info, NULL);
  return 0;
}
