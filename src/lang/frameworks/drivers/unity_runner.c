/* Runs one Unity test at a time, and keeps the journal. What Unity prints comes here. */
#include "unity_hooks.h"

#include <stdio.h>

#include "unity.h"

static char said[8192];
static size_t length;

__attribute__((weak)) void setUp(void) {}

__attribute__((weak)) void tearDown(void) {}

void markwell_put(int letter) {
    if (length + 1 < sizeof said) {
        said[length++] = (char)letter;
        said[length] = '\0';
    }
}

static void record(void) {
    if (Unity.CurrentTestFailed) {
        markwell_fail("failed", MARKWELL_FILE, 0, said);
    } else if (Unity.CurrentTestIgnored) {
        markwell_fail("skipped", "", 0, "");
    }
}

void markwell_run(void (*test)(void), const char *name, int line) {
    char id[1024];
    snprintf(id, sizeof id, "%s::%s", MARKWELL_FILE, name);
    if (!markwell_wants(id)) {
        return;
    }
    length = 0;
    markwell_begin(id, name);
    Unity.CurrentTestName = name;
    Unity.CurrentTestLineNumber = (UNITY_LINE_TYPE)line;
    Unity.NumberOfTests++;
    if (TEST_PROTECT()) {
        setUp();
        test();
    }
    /* This comes first, since tidying up after a failure may crash. */
    record();
    if (TEST_PROTECT()) {
        tearDown();
    }
    record();
    UnityConcludeTest();
    markwell_end();
}
