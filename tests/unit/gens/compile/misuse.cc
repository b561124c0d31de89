// Each case must fail to compile, with one error. The macro of its name selects it.
#include <confute/confute.h>

#include <functional>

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
#elif defined(ARRAY_AND_BIT_FIELD)
struct Header {
  char magic[4];
  unsigned version : 4;
};
CONFUTE_PROPERTY(P, (const Header& header)) {}
#elif defined(FAR_ENUMERATOR)
enum class Port { kHttp = 80, kAlt = 8080 };
struct Server {
  std::vector<Port> ports;
};
CONFUTE_PROPERTY(P, (const Server& server)) {}
#elif defined(NO_FUNCTIONS_HEADER)
CONFUTE_PROPERTY(P, (std::function<int(int)> f)) {}
#elif defined(FIXTURE_BY_VALUE)
CONFUTE_PROPERTY(P, (std::string cache), Fixture<"cache">()) {}
#elif defined(WRONG_FIELD)
struct Server {
  int port;
};
auto servers = gen::Structs<Server>(confute::With<"prot">(gen::Just(1)));
#elif defined(NOT_A_STRUCT)
void Use() { gen::Structs<Socket>(); }
#elif defined(NO_CONSTRUCTOR)
auto sockets = gen::Construct<Socket>(gen::Text());
#elif defined(MIXED_ALTERNATIVES)
void Use() { gen::OneOf(gen::Text(), gen::Any<int>()); }
#elif defined(VALUES_AS_ALTERNATIVES)
void Use() { gen::OneOf(1, 2); }
#elif defined(MISSING_WEIGHT)
auto digits = gen::Weighted({1}, gen::Just(1), gen::Just(2));
#elif defined(WRONG_MAP)
void Use() {
  gen::Map(gen::Text(), [](int x) { return x; });
}
#endif
