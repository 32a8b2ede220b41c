#include <stdio.h>

#include "unity.h"

struct state Unity;

void UnityConcludeTest(void) { Unity.CurrentTestFailed = Unity.CurrentTestIgnored = 0; }

void UnityCompare(int expected, int actual, int line) {
    char text[200];
    if (expected != actual) {
        sprintf(text, "tests.c:%d:%s:FAIL: Expected %d Was %d", line, Unity.CurrentTestName, expected, actual);
        for (const char *next = text; *next; next++) {
            UNITY_OUTPUT_CHAR(*next);
        }
        Unity.CurrentTestFailed = 1;
        longjmp(Unity.place, 1);
    }
}
