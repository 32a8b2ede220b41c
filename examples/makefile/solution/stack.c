#include <stdlib.h>
#include <string.h>

#include "stack.h"

struct node {
    char *word;
    struct node *below;
};

static struct node *top;

void push(const char *word) {
    struct node *node = malloc(sizeof *node);
    node->word = strcpy(malloc(strlen(word) + 1), word);
    node->below = top;
    top = node;
}

char *pop(void) {
    if (top == NULL) {
        return NULL;
    }
    struct node *node = top;
    char *word = node->word;
    top = node->below;
    free(node);
    return word;
}
