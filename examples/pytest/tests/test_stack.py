import pytest
from stack import Stack


def test_new_stack_is_empty():
    """A new stack holds nothing."""
    assert Stack().size() == 0


def test_push_adds_an_item():
    """Each push makes the stack one larger."""
    stack = Stack()
    stack.push(4)
    assert stack.size() == 1


def test_pop_gives_the_last_item():
    """The item that was pushed last comes off first."""
    stack = Stack()
    stack.push(4)
    stack.push(7)
    assert stack.pop() == 7


def test_pop_when_empty():
    """There is nothing to pop from an empty stack."""
    with pytest.raises(IndexError):
        Stack().pop()
