#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int table[4];
int *gone(void) { int local = 1, *pointer = &local; return pointer; }
int main(int count, char **words) {
    int *block = malloc(40), small[3] = {0}, sum = 0;
    char *name = malloc(3);
    switch (words[1][0]) {
    case 'o': block[10] = 1; break;
    case 'u': sum = block[-1]; break;
    case 's': strcpy(name, words[1]); break;
    case 'l': sum = small[count + 1]; break;
    case 'g': sum = table[count + 2]; break;
    case 'r': sum = *gone(); break;
    case 'd': free(block);
    }
    free(block);
    if (words[1][0] == 'f') sum = block[4];
    free(name);
    puts("end");
    return sum & 0;
}
