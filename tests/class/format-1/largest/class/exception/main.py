def last(numbers):
    return numbers[len(numbers)]


input()
print("largest")
print(last(sorted(map(int, input().split()))))
