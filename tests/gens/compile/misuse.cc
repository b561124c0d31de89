// Each case must fail to compile, with one error. The macro of its name selects it.
#include <confute/confute.h>

namespace gen = confute::gen;

class Socket {
 public:
  explicit Socket(int fd);
};

#if defined(WRONG_NAME)
CONFUTE_PROPERTY(P, (int level), With<"levle">(gen::Integers(0, 9))) {}
#elif defined(NAME_TWICE)
CONFUTE_PROPERTY(P, (int x), With<"x">(gen::Just(1)), With<"x">(gen::Just(2))) {}
#elif defined(WRONG_TYPE)
CONFUTE_PROPERTY(P, (int x), With<"x">(gen::Text())) {}
#elif defined(NOT_A_GENERATOR)
CONFUTE_PROPERTY(P, (int x), With<"x">(7)) {}
#elif defined(WITHOUT_WITH)
CONFUTE_PROPERTY(P, (int x), gen::Integers(0, 9)) {}
#elif defined(NO_GENERATOR)
CONFUTE_PROPERTY(P, (Socket socket)) {}
#elif defined(NO_GENERATOR_FOR_A_FIELD)
struct Server {
  int port;
  std::vector<Socket> sockets;
};
CONFUTE_PROPERTY(P, (const Server& server)) {}
#endif
