import random
import sys

random.seed(int(sys.argv[1]))
numbers = [random.randint(-9, 30) for _ in range(random.randint(1, 12))]
print(f"{random.choice(['median', 'tally'])}({numbers})")
