/* Prints the words of its input, last word first. */
#include <stdio.h>
#include <stdlib.h>

#include "stack.h"

int main(void) {
    char word[100];
    while (scanf("%99s", word) == 1) {
        push(word);
    }
    for (char *top = pop(); top != NULL; top = pop()) {
        puts(top);
        free(top);
    }
    return 0;
}
