#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
static void *late, *last;
static void clean(void) { free(late); }
__attribute__((destructor)) static void clean_last(void) { free(last); }
static void *work(void *nothing) {
    for (int at = 0; at < 20000; at++) free(malloc(at % 99));
    return nothing;
}
static int deep(int depth) {
    volatile char frame[24] = {0};
    return depth ? deep(depth - 1) + frame[0] : 0;
}
int main(void) {
    char *line = NULL;
    size_t size = 0;
    time_t now = 0;
    pthread_t thread;
    late = malloc(1), last = malloc(1);
    atexit(clean);
    setlocale(LC_ALL, "");
    setenv("A", "b", 1);
    localtime(&now);
    while (getline(&line, &size, stdin) > 0) {}
    if (fork() == 0) _exit(0);
    wait(NULL);
    pthread_create(&thread, NULL, work, NULL);
    work(NULL);
    pthread_join(thread, NULL);
    FILE *file = fopen("out.txt", "w");
    fprintf(file, "%f", 1.0);
    fclose(file);
    free(line);
    printf("end %d\n", deep(80000));
    exit(0);
}
