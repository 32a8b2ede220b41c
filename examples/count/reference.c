#include <stdio.h>

int main(void)
{
    int n, x, count = 0;

    scanf("%d", &n);
    while (n-- > 0 && scanf("%d", &x) == 1)
        count += x > 0;
    printf("%d\n", count);
    return 0;
}
