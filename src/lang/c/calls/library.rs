//! The standard library's names that a call may use without including anything.

/// Each header, with the names that it is included for.
const C: [(&str, &str); 10] = [
    ("stddef.h", "NULL size_t"),
    ("stdbool.h", "bool true false"),
    (
        "stdint.h",
        "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t SIZE_MAX INT32_MAX INT32_MIN INT64_MAX INT64_MIN UINT32_MAX UINT64_MAX",
    ),
    (
        "limits.h",
        "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX LLONG_MAX LLONG_MIN CHAR_MAX CHAR_BIT",
    ),
    ("float.h", "DBL_MAX DBL_MIN DBL_EPSILON FLT_MAX FLT_MIN FLT_EPSILON"),
    ("stdlib.h", "malloc calloc realloc free abs labs atoi atof strtol qsort rand srand getenv"),
    (
        "string.h",
        "strlen strcmp strncmp strcpy strncpy strcat strchr strstr strdup memcpy memcmp memset",
    ),
    (
        "stdio.h",
        "printf puts putchar getchar scanf sprintf snprintf fprintf fputs fgets fopen fclose fflush rewind tmpfile FILE EOF stdin stdout stderr",
    ),
    ("math.h", "fabs sqrt pow floor ceil round isnan isinf INFINITY NAN"),
    ("ctype.h", "isalpha isdigit isspace isupper islower toupper tolower"),
];

/// The same for the names in the namespace `std`.
const CPP: [(&str, &str); 22] = [
    ("string", "string to_string stoi"),
    ("string_view", "string_view"),
    ("vector", "vector"),
    ("array", "array"),
    ("list", "list"),
    ("deque", "deque"),
    ("stack", "stack"),
    ("queue", "queue priority_queue"),
    ("map", "map multimap"),
    ("set", "set multiset"),
    ("unordered_map", "unordered_map"),
    ("unordered_set", "unordered_set"),
    ("utility", "pair make_pair move swap"),
    ("tuple", "tuple make_tuple tie"),
    ("optional", "optional nullopt"),
    ("memory", "unique_ptr shared_ptr make_unique make_shared"),
    ("functional", "function greater less"),
    ("algorithm", "sort reverse min max find count is_sorted"),
    ("numeric", "accumulate iota"),
    ("limits", "numeric_limits"),
    ("sstream", "stringstream istringstream ostringstream"),
    ("iostream", "cin cout cerr endl"),
];

/// The header that declares `name`, and whether the name is in `std`.
pub fn header_of(name: &str, is_cpp: bool) -> Option<(&'static str, bool)> {
    let find = |table: &[(&'static str, &str)]| {
        table.iter().find(|(_, names)| names.split(' ').any(|it| it == name)).map(|it| it.0)
    };
    let in_std = find(&CPP).filter(|_| is_cpp).map(|header| (header, true));
    in_std.or_else(|| Some((find(&C)?, false)))
}
