"""Fifty different failing cases of each of two examples, named by their causes."""

import random


def fmt_fixed() -> dict[str, tuple[float, int, int, int]]:
    """The value, precision, width and index of the sign."""
    rng = random.Random(1)
    cases = {}
    for number in range(50):
        precision = rng.randint(1, 9)
        if number % 2 == 0:
            cause, zeros = "small", precision + 2 + rng.choice([0, 0, 1, 5, 40, 200])
            value = rng.uniform(1, 9) * 10.0**-zeros
        else:
            cause, value = "carry", 1 - rng.uniform(0.01, 0.49) * 10.0**-precision
        value *= rng.choice([1, -1])
        cases[f"{cause}-{number}"] = (value, precision, rng.randint(0, 100), rng.randint(0, 2))
    return cases


def toml_tables() -> dict[str, list[tuple[bytes, bytes]]]:
    """Keys and string values. The values hold, harmlessly, the characters that break a key."""
    rng = random.Random(1)

    def word(letters: bytes, least: int = 0) -> bytes:
        return bytes(rng.choices(letters, k=rng.randint(least, 4)))

    tables = {}
    for number in range(50):
        cause, character = [("quote", b"'"), ("space", b"\t"), ("space", b"\n")][number % 3]
        keys = [word(b"abc-_ .", 1) for _ in range(rng.randint(0, 4))]
        keys.insert(rng.randint(0, len(keys)), word(b"xy1") + character + word(b"xy1"))
        tables[f"{cause}-{number}"] = [(key, word(b"abc \t'")) for key in keys]
    return tables
