#include <stdio.h>
int main(void) {
    long count, number, best = 0;
    scanf("%ld", &count);
    while (count-- > 0 && scanf("%ld", &number) == 1)
        if (number > best) best = number;
    printf("largest\n%ld\n", best);
    return 0;
}
