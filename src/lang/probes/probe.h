/* Stands before each file of a throw-away copy. `mod.rs` describes the switch and the log.
 * It includes no header, so that the program sees only the names that it saw before. */
#ifndef MW_PROBE
#define MW_PROBE
#define MW_QUOTED(text) #text
#define MW_PREFIX(prefix) MW_QUOTED(prefix)
#define MW_LIBC(name) __asm__(MW_PREFIX(__USER_LABEL_PREFIX__) name)
#define MW_SHARED __attribute__((weak))
#define MW_OWN static __attribute__((unused))
#ifdef __cplusplus
extern "C" {
#endif
void *mw_fopen(const char *, const char *) MW_LIBC("fopen");
int mw_fscanf(void *, const char *, ...) MW_LIBC("fscanf");
int mw_fprintf(void *, const char *, ...) MW_LIBC("fprintf");
int mw_printf(const char *, ...) MW_LIBC("printf");
int mw_snprintf(char *, __SIZE_TYPE__, const char *, ...) MW_LIBC("snprintf");
int mw_fflush(void *) MW_LIBC("fflush");
int mw_fclose(void *) MW_LIBC("fclose");
char *mw_getenv(const char *) MW_LIBC("getenv");
void mw_exit(int) MW_LIBC("_Exit");
MW_SHARED int mw_edit, mw_mode;
MW_SHARED long mw_steps, mw_most, mw_counts[MW_SITES];
MW_SHARED char mw_seen[MW_SITES];
MW_SHARED void *mw_file;
#ifdef __cplusplus
}
#endif

MW_OWN int mw_log(int letter, long one, long other) {
    char path[4096];
    if (!mw_file && mw_getenv("TMPDIR")) {
        mw_snprintf(path, sizeof path, "%s/.instruments.log", mw_getenv("TMPDIR"));
        mw_file = mw_fopen(path, "a");
    }
    if (mw_file) {
        mw_fprintf(mw_file, "%c %ld %ld\n", letter, one, other);
        mw_fflush(mw_file);
    }
    return 0;
}

MW_OWN __attribute__((constructor)) void mw_start(void) {
    void *file = mw_most ? 0 : mw_fopen(".markwell-switch", "r");
    if (file && mw_fscanf(file, "%d %d %ld", &mw_edit, &mw_mode, &mw_most)) mw_fclose(file);
}

MW_OWN int mw_at(int site) {
    int each;
    if (++mw_steps == mw_most) mw_exit(97 + mw_log('x', 0, 0));
    if (mw_mode != 1) return 0;
    if (!mw_seen[site]) mw_seen[site] = (char)(1 + mw_log('c', site, 0));
    mw_counts[site]++;
    if (mw_steps < 1024 || (mw_steps & (mw_steps - 1))) return 0;
    for (each = 0; each < MW_SITES; each++)
        if (mw_counts[each]) mw_counts[each] = mw_log('w', each, mw_counts[each]);
    return mw_log('s', mw_steps, 0);
}

MW_OWN void mw_mark(int site) {
    if (mw_mode == 2) mw_printf("\001%d\002", site);
}

MW_OWN int mw_unset(int read) {
    if (!mw_seen[read]) mw_seen[read] = (char)(1 + mw_log('u', read, 0));
    return 0;
}
#endif
