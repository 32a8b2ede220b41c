import pytest
from stack import Stack


@pytest.mark.parametrize("count", [3, 1000])
def test_many_items(count):
    stack = Stack()
    for item in range(count):
        stack.push(item)
    assert [stack.pop() for _ in range(count)] == list(reversed(range(count)))
