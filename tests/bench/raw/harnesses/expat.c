// Parses an XML document, with namespaces and with handlers that make the parser report everything.

#include <expat.h>
#include <stdint.h>

static void OnStart(void* user, const XML_Char* name, const XML_Char** attributes) {}
static void OnEnd(void* user, const XML_Char* name) {}
static void OnText(void* user, const XML_Char* text, int size) {}
static void OnComment(void* user, const XML_Char* text) {}
static void OnInstruction(void* user, const XML_Char* target, const XML_Char* data) {}
static void OnElementType(void* parser, const XML_Char* name, XML_Content* model) {
  XML_FreeContentModel(parser, model);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  XML_Parser parser = XML_ParserCreateNS(NULL, '|');
  XML_SetHashSalt(parser, 1);
  XML_UseParserAsHandlerArg(parser);
  XML_SetElementHandler(parser, OnStart, OnEnd);
  XML_SetCharacterDataHandler(parser, OnText);
  XML_SetCommentHandler(parser, OnComment);
  XML_SetProcessingInstructionHandler(parser, OnInstruction);
  XML_SetElementDeclHandler(parser, OnElementType);
  XML_Parse(parser, (const char*)data, (int)size, XML_TRUE);
  XML_ParserFree(parser);
  return 0;
}
