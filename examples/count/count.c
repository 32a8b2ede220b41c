/* Counts the positive numbers. It has a beginner's mistake. */
#include <stdio.h>

int main(void)
{
    int n, x, i, count = 0;

    scanf("%d", &n);
    for (i = 0; i < n; i++);
    {
        scanf("%d", &x);
        if (x > 0)
            count++;
    }
    printf("%d\n", count);
    return 0;
}
