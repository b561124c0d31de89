// Compiles a Lua program and runs it, with no libraries and with limits on its steps and memory.

#include <lauxlib.h>
#include <lua.h>
#include <stdint.h>
#include <stdlib.h>

enum { kMaxSteps = 500, kMaxBlock = 1 << 16 };

static void* Allocate(void* user, void* block, size_t old_size, size_t size) {
  if (size > 0) return size > kMaxBlock ? NULL : realloc(block, size);
  free(block);
  return NULL;
}

static void Stop(lua_State* state, lua_Debug* where) { luaL_error(state, "too many steps"); }

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  lua_State* state = lua_newstate(Allocate, NULL);
  lua_sethook(state, Stop, LUA_MASKCOUNT, kMaxSteps);
  if (luaL_loadbufferx(state, (const char*)data, size, "input", "t") == LUA_OK)
    lua_pcall(state, 0, 0, 0);
  lua_close(state);
  return 0;
}
