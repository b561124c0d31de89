// Sockets between Confute's own processes. These go straight to the kernel, since a harness for
// network code often replaces the C library's socket functions.
#pragma once

#include <sys/socket.h>

#include <string_view>

#include "engine/support/files.h"

namespace confute::internal {

// Both ends can be read and written. Neither is valid if there are no descriptors left.
Pipe MakeSocketPair();
// This pair keeps the bounds of messages, and may be made before any constructor has run.
bool MakeMessageSockets(int (&ends)[2]);

// As WriteAll, but a closed socket raises no signal.
bool SendAll(int socket, std::string_view bytes);
// Returns false if the other end closes first.
bool ReceiveAll(int fd, void* out, size_t size);

// For messages that carry descriptors. They return false if the other end is closed.
bool SendWithDescriptors(int socket, const msghdr& message);
bool ReceiveWithDescriptors(int socket, msghdr& message);

}  // namespace confute::internal
