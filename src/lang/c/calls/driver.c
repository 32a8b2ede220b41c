/* Makes one call in C, and writes what it returns as a literal. */
#pragma GCC system_header

#include "calls.h"
#include "channel.h"

#define NUMBER(kind, type, format, wide)                                                           \
    case kind:                                                                                     \
        if (value) fprintf(markwell_channel, format, (wide)*(const type *)value);                  \
        return sizeof(type)
#define REAL(kind, type)                                                                           \
    case kind:                                                                                     \
        if (value) markwell_real((double)*(const type *)value, kind == MARKWELL_FLOAT);            \
        return sizeof(type)

/* Writes the value unless its address is null, and returns the size of its kind. */
static unsigned long write_one(const void *value, int kind) {
    switch (kind) {
        NUMBER(MARKWELL_SCHAR, signed char, "%d", int);
        NUMBER(MARKWELL_UCHAR, unsigned char, "%d", int);
        NUMBER(MARKWELL_SHORT, short, "%d", int);
        NUMBER(MARKWELL_USHORT, unsigned short, "%d", int);
        NUMBER(MARKWELL_INT, int, "%d", int);
        NUMBER(MARKWELL_UINT, unsigned, "%u", unsigned);
        NUMBER(MARKWELL_LONG, long, "%ld", long);
        NUMBER(MARKWELL_ULONG, unsigned long, "%lu", unsigned long);
        NUMBER(MARKWELL_LLONG, long long, "%lld", long long);
        NUMBER(MARKWELL_ULLONG, unsigned long long, "%llu", unsigned long long);
        REAL(MARKWELL_FLOAT, float);
        REAL(MARKWELL_DOUBLE, double);
        REAL(MARKWELL_LDOUBLE, long double);
    case MARKWELL_BOOL:
        if (value) markwell_put(*(const unsigned char *)value ? "True" : "False");
        return 1;
    case MARKWELL_CHAR:
        if (value) markwell_quote((const char *)value, 1, 0);
        return 1;
    case MARKWELL_STRING:
        if (value && *(char *const *)value) markwell_quote(*(char *const *)value, -1UL, 1);
        if (value && !*(char *const *)value) markwell_put("None");
        return sizeof(char *);
    default:
        if (value) markwell_put("opaque('a struct')");
        return 0;
    }
}

/* An array of characters is a string, and any other is a list. */
static void write_array(const char *start, int kind, unsigned long size) {
    unsigned long at, step = write_one(NULL, kind);
    if (kind == MARKWELL_CHAR) {
        markwell_quote(start, size, 1);
        return;
    }
    markwell_put("[");
    for (at = 0; at < size; at += step) {
        write_one(start + at, kind);
        markwell_put(",");
    }
    markwell_put("]");
}

void markwell_show(const volatile void *value, int kind, unsigned long size, unsigned long step) {
    int element = kind % MARKWELL_POINTER;
    const char *target = kind == element ? NULL : *(char *const *)value;
    unsigned long at;
    markwell_start_value();
    if (kind == element) {
        write_one((const void *)value, kind);
    } else if (!target) {
        markwell_put("None");
    } else if (!size && kind == MARKWELL_CHAR + MARKWELL_POINTER) {
        markwell_quote(target, -1UL, 1);
    } else if (!size || element == MARKWELL_OTHER) {
        markwell_put(size ? "opaque('an array of that type')" : "opaque('a pointer')");
    } else if (kind < MARKWELL_TABLE) {
        write_array(target, element, size);
    } else {
        markwell_put("[");
        for (at = 0; at < size; at += step) {
            write_array(target + at, element, step);
            markwell_put(",");
        }
        markwell_put("]");
    }
    markwell_end();
    /* The caller would own what is pointed to, and cannot know how to free it. That is no leak. */
    markwell_keep(target);
}

void markwell_dispatch(long number);

#undef main
int main(void) {
    markwell_dispatch(markwell_open());
    fclose(markwell_channel);
    return 0;
}
