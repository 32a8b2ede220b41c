/* What a call in C is written with. It comes before the student's code, so it includes nothing. */
#pragma GCC system_header

enum markwell_kind {
    MARKWELL_OTHER,
    MARKWELL_BOOL,
    MARKWELL_CHAR,
    MARKWELL_SCHAR,
    MARKWELL_UCHAR,
    MARKWELL_SHORT,
    MARKWELL_USHORT,
    MARKWELL_INT,
    MARKWELL_UINT,
    MARKWELL_LONG,
    MARKWELL_ULONG,
    MARKWELL_LLONG,
    MARKWELL_ULLONG,
    MARKWELL_FLOAT,
    MARKWELL_DOUBLE,
    MARKWELL_LDOUBLE,
    MARKWELL_STRING,
    /* These are added to a kind: it is pointed to, or stands in the rows of a table. */
    MARKWELL_POINTER = 32,
    MARKWELL_TABLE = 64
};

void markwell_begin(void);
/* An array has a `size` in bytes, and each of its elements a `step`. */
void markwell_show(const volatile void *value, int kind, unsigned long size, unsigned long step);

#define MARKWELL_TYPE(type, kind)                                                                  \
    type: kind, type *: kind + MARKWELL_POINTER, const type *: kind + MARKWELL_POINTER,            \
    type(*)[]: kind + MARKWELL_TABLE, const type(*)[]: kind + MARKWELL_TABLE

#define MARKWELL_KIND(value)                                                                       \
    _Generic(value, MARKWELL_TYPE(_Bool, MARKWELL_BOOL), MARKWELL_TYPE(char, MARKWELL_CHAR),       \
        MARKWELL_TYPE(signed char, MARKWELL_SCHAR), MARKWELL_TYPE(unsigned char, MARKWELL_UCHAR),  \
        MARKWELL_TYPE(short, MARKWELL_SHORT), MARKWELL_TYPE(unsigned short, MARKWELL_USHORT),      \
        MARKWELL_TYPE(signed, MARKWELL_INT), MARKWELL_TYPE(unsigned, MARKWELL_UINT),               \
        MARKWELL_TYPE(long, MARKWELL_LONG), MARKWELL_TYPE(unsigned long, MARKWELL_ULONG),          \
        MARKWELL_TYPE(long long, MARKWELL_LLONG), MARKWELL_TYPE(unsigned long long, MARKWELL_ULLONG), \
        MARKWELL_TYPE(float, MARKWELL_FLOAT), MARKWELL_TYPE(double, MARKWELL_DOUBLE),              \
        MARKWELL_TYPE(long double, MARKWELL_LDOUBLE),                                              \
        char **: MARKWELL_STRING + MARKWELL_POINTER, const char **: MARKWELL_STRING + MARKWELL_POINTER, \
        char *const *: MARKWELL_STRING + MARKWELL_POINTER,                                         \
        const char *const *: MARKWELL_STRING + MARKWELL_POINTER,                                   \
        default: __builtin_classify_type(value) == __builtin_classify_type((void *)0)              \
            ? MARKWELL_POINTER : MARKWELL_OTHER)

#define MARKWELL_IS(expression, type) __builtin_types_compatible_p(__typeof__(expression), type)
#define MARKWELL_IS_ARRAY(expression)                                                              \
    (!MARKWELL_IS(expression, __typeof__(((void)0, expression))))

/* The expression is named many times, and evaluated once. One with no value gives a null pointer. */
#define MARKWELL_SHOW(expression)                                                                  \
    do {                                                                                           \
        __auto_type markwell_value = __builtin_choose_expr(                                        \
            MARKWELL_IS(expression, void), (expression, (void *)0), expression);                   \
        markwell_show(&markwell_value, MARKWELL_KIND(markwell_value),                              \
            MARKWELL_IS_ARRAY(expression) ? sizeof(expression) : 0,                                \
            sizeof *__builtin_choose_expr(MARKWELL_IS_ARRAY(expression), markwell_value, ""));     \
    } while (0)
