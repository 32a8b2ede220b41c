/* This stands before Unity and the tests, and takes over two macros that Unity lets its users set. */
#include "journal.h"

void markwell_put(int letter);
void markwell_run(void (*test)(void), const char *name, int line);

#define UNITY_OUTPUT_CHAR(letter) markwell_put(letter)
#define MARKWELL_RUN(test, ...) markwell_run(test, #test, __LINE__)
#define RUN_TEST(...) MARKWELL_RUN(__VA_ARGS__, 0)
