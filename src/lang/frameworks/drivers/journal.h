/* The journal of a run of C or C++ tests. This is C89, since the suite chooses the standard. */
#ifndef MARKWELL_JOURNAL_H
#define MARKWELL_JOURNAL_H
#ifdef __cplusplus
extern "C" {
#endif

/* Whether the test of this id is to be run. */
int markwell_wants(const char *id);
void markwell_begin(const char *id, const char *name);
void markwell_fail(const char *status, const char *file, int line, const char *message);
void markwell_open(const char *id);
void markwell_end(void);
/* Fails the test that is running, which cannot go on. */
__attribute__((noreturn)) void markwell_stop(const char *status, const char *message);

#ifdef __cplusplus
}
#endif
#endif
