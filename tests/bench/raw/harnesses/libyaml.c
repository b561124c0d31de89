// Loads YAML documents, and writes each one out again.

#include <stdint.h>
#include <yaml.h>

static int Discard(void* user, unsigned char* text, size_t size) { return 1; }

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  yaml_parser_t parser;
  yaml_emitter_t emitter;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, data, size);
  yaml_emitter_initialize(&emitter);
  yaml_emitter_set_output(&emitter, Discard, NULL);
  for (yaml_document_t document; yaml_parser_load(&parser, &document);) {
    const int is_last = yaml_document_get_root_node(&document) == NULL;
    if (!yaml_emitter_dump(&emitter, &document) || is_last) break;
  }
  yaml_emitter_delete(&emitter);
  yaml_parser_delete(&parser);
  return 0;
}
