/* Needs what its argument names, all of it within the suite's limits, and then prints "ok". */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#define IS(name) (strcmp(argv[1], name) == 0)

static int descend(int levels) {
    volatile char frame[1000];
    frame[0] = 0;
    return levels ? descend(levels - 1) + frame[0] : 0;
}

static void *rest(void *unused) {
    usleep(200000);
    return unused;
}

int main(int argc, char **argv) {
    static char block[1 << 16];
    char folder[] = "/tmp/needyXXXXXX";
    pthread_t thread;
    int lacks = argc < 2;
    if (IS("stack")) descend(20000);
    if (IS("files")) for (int count = 0; count < 200; count++) lacks |= open("/dev/null", O_RDONLY) < 0;
    if (IS("threads")) for (int count = 0; count < 60; count++) lacks |= pthread_create(&thread, NULL, rest, NULL);
    if (IS("reserve")) lacks = !malloc(1200 << 20);
    if (IS("touch")) memset(malloc(8 << 20), 1, 8 << 20);
    if (IS("time")) while (clock() < 3 * CLOCKS_PER_SEC / 2) continue;
    if (IS("patience")) sleep(9);
    if (IS("disk")) {
        char name[] = "fileXXXXXX";
        int file = mkstemp(name);
        unlink(name);
        for (int count = 0; count < 256; count++) lacks |= write(file, block, sizeof block) != sizeof block;
    }
    if (IS("raise")) raise(SIGTERM);
    if (IS("kill")) kill(getpid(), SIGKILL);
    if (IS("stop")) raise(SIGSTOP);
    if (IS("143")) return 143;
    if (IS("segment")) lacks = shmget(IPC_PRIVATE, 4096, 0600) < 0;
    if (IS("socket") && socket(AF_UNIX, SOCK_STREAM, 0) < 0) perror("socket"), lacks = 1;
    if (IS("folder") && !mkdtemp(folder)) perror("mkdtemp"), lacks = 1;
    if (IS("account")) getpwuid(getuid());
    puts(lacks ? "lacking" : "ok");
    return 0;
}
