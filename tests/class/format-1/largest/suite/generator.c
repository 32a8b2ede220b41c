#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    long seed = atol(argv[argc - 1]), count = 1 + seed % 5, top = seed % 3 ? -1 : 500;
    printf("%ld\n", count);
    for (long place = 1; place <= count; place++)
        printf("%ld%c", top - seed / place % 900, place < count ? ' ' : '\n');
}
