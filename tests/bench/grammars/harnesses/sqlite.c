// Runs SQL on a database in memory, with limits on its steps and sizes. An error stops no later
// statement.

#include <sqlite3.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { kMaxSteps = 5000, kMaxLength = 10000 };

static int Stop(void* user) { return 1; }

// Attaching and VACUUM INTO would make files.
static int Authorize(void* user, int action, const char* a, const char* b, const char* c,
                     const char* d) {
  return action == SQLITE_ATTACH || (action == SQLITE_PRAGMA && strstr(a, "heap_limit") != NULL)
             ? SQLITE_DENY
             : SQLITE_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  char* const sql = calloc(size + 1, 1);
  memcpy(sql, data, size);
  sqlite3* database;
  sqlite3_open(":memory:", &database);
  sqlite3_progress_handler(database, kMaxSteps, Stop, NULL);
  sqlite3_set_authorizer(database, Authorize, NULL);
  sqlite3_limit(database, SQLITE_LIMIT_LENGTH, kMaxLength);
  for (const char* rest = sql; rest != NULL && *rest != '\0';) {
    sqlite3_stmt* statement = NULL;
    const char* after = NULL;
    if (sqlite3_prepare_v2(database, rest, -1, &statement, &after) != SQLITE_OK)
      after = strchr(rest + 1, ';');
    while (statement != NULL && sqlite3_step(statement) == SQLITE_ROW) {
    }
    sqlite3_finalize(statement);
    rest = after;
  }
  sqlite3_close(database);
  free(sql);
  return 0;
}
