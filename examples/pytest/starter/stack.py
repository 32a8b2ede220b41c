class Stack:
    def push(self, item: int) -> None:
        """Puts the item on top."""
        raise NotImplementedError

    def pop(self) -> int:
        """Takes the top item off and returns it. Raises IndexError if there is none."""
        raise NotImplementedError

    def size(self) -> int:
        """Returns the number of items."""
        raise NotImplementedError
