#include <stdlib.h>

#include "stack.h"

void push(const char *word) {
    (void)word; /* Write this. */
}

char *pop(void) {
    return NULL; /* Write this. */
}
