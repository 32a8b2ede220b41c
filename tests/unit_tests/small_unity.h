/* As much of Unity's interface as these tests use, written for them. No system has a package of Unity. */
#ifndef SMALL_UNITY_H
#define SMALL_UNITY_H
#include <setjmp.h>

typedef unsigned long UNITY_LINE_TYPE;
extern struct state {
    const char *CurrentTestName;
    UNITY_LINE_TYPE CurrentTestLineNumber, NumberOfTests, CurrentTestFailed, CurrentTestIgnored;
    jmp_buf place;
} Unity;

void setUp(void);
void tearDown(void);
void UnityConcludeTest(void);
void UnityCompare(int expected, int actual, int line);

#define TEST_PROTECT() (setjmp(Unity.place) == 0)
#define TEST_ASSERT_EQUAL(expected, actual) UnityCompare(expected, actual, __LINE__)
#define TEST_IGNORE() (Unity.CurrentTestIgnored = 1, longjmp(Unity.place, 1))
#define UNITY_BEGIN() (void)0
#define UNITY_END() 0
#endif
