#include "engine/process/sockets.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

namespace confute::internal {

Pipe MakeSocketPair() {
  FillStandardStreams();
  int ends[2] = {-1, -1};
  syscall(SYS_socketpair, AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool MakeMessageSockets(int (&ends)[2]) {
  return syscall(SYS_socketpair, AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0;
}

bool SendAll(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const long count = TEMP_FAILURE_RETRY(
        syscall(SYS_sendto, socket, bytes.data(), bytes.size(), MSG_NOSIGNAL, nullptr, 0));
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

bool ReceiveAll(int fd, void* out, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(fd, static_cast<char*>(out) + done, size - done));
    if (count <= 0) return false;
    done += static_cast<size_t>(count);
  }
  return true;
}

bool SendWithDescriptors(int socket, const msghdr& message) {
  return TEMP_FAILURE_RETRY(syscall(SYS_sendmsg, socket, &message, MSG_NOSIGNAL)) > 0;
}

bool ReceiveWithDescriptors(int socket, msghdr& message) {
  return TEMP_FAILURE_RETRY(syscall(SYS_recvmsg, socket, &message, MSG_CMSG_CLOEXEC)) > 0;
}

}  // namespace confute::internal
