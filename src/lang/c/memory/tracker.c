/* Lists the blocks that a program has not freed when it exits.
 *
 * AddressSanitizer remembers where each block was allocated, but its own search for leaks needs
 * ptrace and overlooks reachable blocks. So this keeps the set of live blocks, and adds these lines
 * to the file that $MARKWELL_LOG names:
 *
 *     start
 *     leak BYTES BLOCKS KIND FILE:LINE
 *     end
 *
 * Nothing here allocates. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define WEAK __attribute__((weak))
#define CALLER __builtin_return_address(0)
#define FRAMES 30
#define MOST_SITES (1 << 16)
#define OWN_CODE "/submission/"
/* The sanitizer steps back this far from a return address, to reach the call. */
#ifdef __aarch64__
#define STEP 4
#else
#define STEP 1
#endif

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));
size_t __sanitizer_get_allocated_size(const volatile void *block);
size_t __asan_get_alloc_stack(void *block, void **frames, size_t most, int *thread);
void __sanitizer_symbolize_pc(void *address, const char *format, char *text, size_t size);

struct block {
    void *start;
    /* The call to which the C library handed it over, if one did. */
    void *owner;
    unsigned char is_file, is_kept;
};

/* A return address, and what was allocated under it. */
struct site {
    void *address;
    enum { ELSEWHERE, IN_HEADER, IN_OWN_CODE } place;
    size_t bytes, blocks;
    int is_file;
};

static struct block *table;
static size_t capacity, used;
static struct site sites[MOST_SITES];
static char log_path[4096], report[1 << 17];
static size_t report_length;
static pid_t process;
static int is_locked, is_over;
static __thread int holds_lock;

static void lock(void) {
    /* A signal handler may call exit while its own thread holds the lock. */
    while (!holds_lock && __atomic_exchange_n(&is_locked, 1, __ATOMIC_ACQUIRE)) {
        sched_yield();
    }
    holds_lock = 1;
}

static void unlock(void) {
    holds_lock = 0;
    __atomic_store_n(&is_locked, 0, __ATOMIC_RELEASE);
}

static size_t hash(const volatile void *address) {
    return (size_t)(((uint64_t)(uintptr_t)address * 0x9e3779b97f4a7c15u) >> 32);
}

/* The slot that holds the block, or the empty one where it belongs. */
static struct block *slot_of(const volatile void *start) {
    size_t at = hash(start) & (capacity - 1);
    while (table[at].start && table[at].start != start) {
        at = (at + 1) & (capacity - 1);
    }
    return &table[at];
}

static void grow(void) {
    struct block *old = table;
    const size_t old_capacity = capacity;
    capacity = capacity ? 2 * capacity : 1024;
    table = mmap(NULL, capacity * sizeof *table, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (table == MAP_FAILED) {
        abort();
    }
    for (size_t at = 0; at < old_capacity; at++) {
        if (old[at].start) {
            *slot_of(old[at].start) = old[at];
        }
    }
    if (old) {
        munmap(old, old_capacity * sizeof *old);
    }
}

static void on_malloc(const volatile void *start, size_t size) {
    (void)size;
    lock();
    if (!is_over) {
        if (4 * used >= 3 * capacity) {
            grow();
        }
        *slot_of(start) = (struct block){(void *)(uintptr_t)start, NULL, 0, 0};
        used++;
    }
    unlock();
}

static void on_free(const volatile void *start) {
    lock();
    struct block *slot = capacity && !is_over ? slot_of(start) : NULL;
    if (slot && slot->start) {
        slot->start = NULL;
        used--;
        /* The blocks behind it may have been pushed past their own slots. */
        size_t at = (size_t)(slot - table);
        while (table[at = (at + 1) & (capacity - 1)].start) {
            const struct block moved = table[at];
            table[at].start = NULL;
            *slot_of(moved.start) = moved;
        }
    }
    unlock();
}

static void *hand_over(void *start, void *owner, int is_file) {
    lock();
    struct block *slot = capacity && !is_over ? slot_of(start) : NULL;
    if (slot && slot->start && !slot->owner) {
        slot->owner = owner;
        slot->is_file = (unsigned char)is_file;
    }
    unlock();
    return start;
}

/* The driver of a call owns the block that is returned to it, and all that this leads to. */
void markwell_keep(const volatile void *returned) {
    lock();
    const size_t size = (used + 1) * sizeof(void *);
    void **pending = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    size_t count = 0, words = 1;
    const volatile void *const *word = &returned;
    while (capacity && pending != MAP_FAILED) {
        for (; words; words--, word++) {
            struct block *slot = slot_of(*word);
            if (slot->start && !slot->is_kept) {
                slot->is_kept = 1;
                pending[count++] = slot->start;
            }
        }
        if (!count) {
            break;
        }
        word = pending[--count];
        words = __sanitizer_get_allocated_size(word) / sizeof *word;
    }
    unlock();
}

static int is_in_runtime(void *address) {
    static const char *const names[] = {"/libc.", "/libc-", "/libstdc++.", "/libc++", "/ld-", "/libasan."};
    Dl_info module;
    if (!dladdr(address, &module) || !module.dli_fname) {
        return 1;
    }
    for (size_t at = 0; at < sizeof names / sizeof *names; at++) {
        if (strstr(module.dli_fname, names[at])) {
            return 1;
        }
    }
    return 0;
}

/* A symbolizer leaves a path as the compiler was given it, unless it joins it to the folder. */
static int is_own(const char *line) {
    const char *number = strrchr(line, ':');
    return number && number[1] != '0' && (line[0] != '/' || strncmp(line, OWN_CODE, strlen(OWN_CODE)) == 0);
}

/* The innermost FILE:LINE of a call that is no header of the system's, or else the outermost. */
static const char *line_of(void *address) {
    static char lines[8192];
    const char *line = lines;
    memset(lines, 0, sizeof lines);
    __sanitizer_symbolize_pc(address, "%s:%l", lines, sizeof lines - 2);
    while (!is_own(line) && line[strlen(line) + 1]) {
        line += strlen(line) + 1;
    }
    return line;
}

static struct site *site_of(void *address) {
    size_t at = hash(address) % MOST_SITES;
    for (size_t tried = 0; sites[at].address && sites[at].address != address; tried++) {
        if (tried == MOST_SITES) {
            abort();
        }
        at = (at + 1) % MOST_SITES;
    }
    if (!sites[at].address) {
        const char *line = is_in_runtime(address) ? "" : line_of(address);
        sites[at].address = address;
        if (is_own(line)) {
            sites[at].place = IN_OWN_CODE;
        } else if (strstr(line, "/include/")) {
            sites[at].place = IN_HEADER;
        }
    }
    return &sites[at];
}

/* The call in the submission that allocated the block. What a library keeps for itself has none. */
static struct site *origin(const struct block *block, int counts_containers) {
    void *frames[FRAMES];
    int thread;
    const size_t depth = __asan_get_alloc_stack(block->start, frames, FRAMES, &thread);
    for (size_t at = 1; at < depth; at++) {
        struct site *site = site_of((char *)frames[at] + STEP);
        if (site->place == IN_OWN_CODE) {
            return site;
        }
        if (site->place == ELSEWHERE || !counts_containers) {
            break;
        }
    }
    return block->owner && site_of(block->owner)->place == IN_OWN_CODE ? site_of(block->owner) : NULL;
}

__attribute__((format(printf, 1, 2))) static void say(const char *format, ...) {
    const size_t room = sizeof report - report_length;
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(report + report_length, room, format, values);
    va_end(values);
    report_length += length > 0 && (size_t)length < room ? (size_t)length : 0;
}

/* One write, so that the lines of several processes do not mix. A student may have defined `write`. */
static void send_report(void) {
    const int saved = errno, flags = O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC;
    const long log = syscall(SYS_openat, AT_FDCWD, log_path, flags, 0600);
    if (log >= 0) {
        syscall(SYS_write, log, report, report_length);
        syscall(SYS_close, log);
    }
    report_length = 0;
    errno = saved;
}

/* A program that has left too many files open leaves none for the symbolizer and the log. */
static void free_descriptors(void) {
    const int spare = dup(2);
    for (int number = 100; spare < 0 && number < 132; number++) {
        close(number);
    }
    close(spare);
}

static int has_erred;

void __asan_on_error(void) { has_erred = 1; }

/* A call of exit skips the destructors of local objects, so their containers then do not count. */
static int has_called_exit;

__attribute__((destructor(101))) static void finish(void) {
    /* After vfork, the memory is still the parent's. */
    if (getpid() != process) {
        return;
    }
    lock();
    const int was_over = is_over;
    is_over = 1;
    unlock();
    if (was_over) {
        return;
    }
    free_descriptors();
    for (size_t at = 0; at < capacity; at++) {
        const int is_lost = table[at].start && !table[at].is_kept;
        struct site *site = is_lost ? origin(&table[at], !has_called_exit) : NULL;
        if (site) {
            site->bytes += __sanitizer_get_allocated_size(table[at].start);
            site->blocks++;
            site->is_file |= table[at].is_file;
        }
    }
    int has_asked = has_erred;
    for (struct site *site = sites; site < sites + MOST_SITES; site++) {
        has_asked |= site->address && !is_in_runtime(site->address);
        if (site->blocks) {
            const char *kind = site->is_file ? "file" : "block";
            say("leak %zu %zu %s %s\n", site->bytes, site->blocks, kind, line_of(site->address));
        }
    }
    /* Without a working symbolizer, no block seems to be the submission's. */
    const int is_blind = has_asked && !strstr(line_of((char *)(uintptr_t)finish + 2 * STEP), "tracker.c");
    say(is_blind ? "blind\n" : "end\n");
    send_report();
}

/* A child answers only for the blocks that it allocates itself. */
static void after_fork(void) {
    table = NULL;
    capacity = used = 0;
    process = getpid();
    unlock();
}

__attribute__((constructor(101))) static void start(void) {
    const char *path = getenv("MARKWELL_LOG");
    snprintf(log_path, sizeof log_path, "%s", path ? path : "");
    process = getpid();
    pthread_atfork(NULL, NULL, after_fork);
    if (__sanitizer_install_malloc_and_free_hooks(on_malloc, on_free)) {
        say("start\n");
        send_report();
    }
}

/* The linker sends the program's calls of NAME to __wrap_NAME. These are weak, since a course's tests
 * may wrap the same function, and since one that the program defines for itself is not wrapped. */

#define ENDS(name, is_last)                                                                        \
    WEAK void __real_##name(int);                                                                  \
    WEAK void __wrap_##name(int status) {                                                          \
        has_called_exit = 1;                                                                       \
        if (is_last) {                                                                             \
            finish();                                                                              \
        }                                                                                          \
        __real_##name(status);                                                                     \
    }
ENDS(exit, 0)
ENDS(_exit, 1)
ENDS(_Exit, 1)
ENDS(quick_exit, 1)

/* Each of these takes at most four pointers or integers, and so can be called with four. */
#define RETURNS(name, is_file)                                                                     \
    WEAK void *__real_##name(void *, void *, void *, void *);                                      \
    WEAK void *__wrap_##name(void *a, void *b, void *c, void *d) {                                 \
        return hand_over(__real_##name(a, b, c, d), CALLER, is_file);                              \
    }
RETURNS(strndup, 0)
RETURNS(wcsdup, 0)
RETURNS(realpath, 0)
RETURNS(getcwd, 0)
RETURNS(get_current_dir_name, 0)
RETURNS(opendir, 1)
RETURNS(fopen, 1)
RETURNS(fopen64, 1)
RETURNS(fdopen, 1)
RETURNS(fmemopen, 1)
RETURNS(popen, 1)
RETURNS(tmpfile, 1)

#define STORES(name)                                                                               \
    WEAK void *__real_##name(void **, void *, void *, void *);                                     \
    WEAK void *__wrap_##name(void **block, void *b, void *c, void *d) {                            \
        void *result = __real_##name(block, b, c, d);                                              \
        hand_over(block ? *block : NULL, CALLER, 0);                                               \
        return result;                                                                             \
    }
STORES(getline)
STORES(getdelim)
STORES(__getdelim)

WEAK int __wrap_asprintf(char **text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int length = vasprintf(text, format, values);
    va_end(values);
    hand_over(length < 0 ? NULL : *text, CALLER, 0);
    return length;
}
