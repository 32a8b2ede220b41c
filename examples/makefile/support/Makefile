CFLAGS = -std=c11 -Wall -Wextra

reverse: main.o stack.o
	$(CC) $(CFLAGS) -o $@ $^

main.o stack.o: stack.h
