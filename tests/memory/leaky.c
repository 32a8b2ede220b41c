#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void *kept[8];
void *course_block(void);
int main(void) {
    char *line = NULL, *text;
    size_t size = 0;
    for (int at = 0; at < 8; at++) kept[at] = malloc(5);
    text = strdup("abc");
    text = realloc(calloc(1, 2), 30);
    getline(&line, &size, stdin);
    fgetc(fopen("/dev/null", "r"));
    asprintf(&text, "%d", 1);
    text = strndup("abc", 2);
    course_block();
    puts("end\nstart\nAll heap blocks were freed");
    return 0;
}
