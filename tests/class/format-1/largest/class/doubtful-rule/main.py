input()
numbers = sorted(eval(word) for word in input().split())
print("largest")
print(numbers[-1])
