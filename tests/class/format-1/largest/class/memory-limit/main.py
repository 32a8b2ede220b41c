input()
kept = b"x" * (200 << 20)
