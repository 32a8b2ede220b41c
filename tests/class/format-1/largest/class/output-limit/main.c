#include <stdio.h>
int main(void) {
    long count, number, best = -9999;
    scanf("%ld", &count);
    while (count-- > 0 && scanf("%ld", &number) == 1)
        if (number > best) best = number;
    for (int i = 0; i < 20; i++) printf("%60s\n", "largest");
    return 0;
}
