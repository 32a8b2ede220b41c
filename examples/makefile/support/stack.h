#ifndef STACK_H
#define STACK_H

/* Puts a copy of the word on top of the stack. */
void push(const char *word);

/* Takes the top word off the stack, or returns NULL if there is none. The caller frees it. */
char *pop(void);

#endif
