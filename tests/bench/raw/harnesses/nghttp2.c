// Gives a client's bytes to an HTTP/2 server, and takes the server's answers.

#include <nghttp2/nghttp2.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  nghttp2_session_callbacks* callbacks;
  nghttp2_session* session;
  nghttp2_session_callbacks_new(&callbacks);
  nghttp2_session_server_new(&session, callbacks, NULL);
  nghttp2_session_callbacks_del(callbacks);
  nghttp2_submit_settings(session, NGHTTP2_FLAG_NONE, NULL, 0);
  nghttp2_session_mem_recv(session, data, size);
  for (const uint8_t* answer; nghttp2_session_mem_send(session, &answer) > 0;) {
  }
  nghttp2_session_del(session);
  return 0;
}
