#include <stdio.h>
int main(void) {
    long count, number;
    if (scanf("%ld", &count) != 1 || count < 1) return 43;
    while (scanf("%ld", &number) == 1) count--;
    return count ? 43 : 42;
}
