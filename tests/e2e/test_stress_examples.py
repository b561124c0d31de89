"""The stress testers of fuzz_targets/, with their own solutions."""

import json
import unittest
from collections.abc import Iterator

from harness import EXAMPLES, ROOT, FuzzerTest


def check_candies(lines: Iterator[list[str]]) -> int:
    """Reads one input by the format's own words, and returns its largest n."""
    [tests] = map(int, next(lines))
    assert 1 <= tests <= 100
    sizes = []
    for _ in range(tests):
        n, q = map(int, next(lines))
        assert 1 <= n <= 200_000 and q <= 100_000
        sizes.append(max(n, q))
        row = list(map(int, next(lines)))
        assert len(row) == n and min(row) >= 1 and max(row) <= 100
        for _ in range(q):
            kind, a, b = next(lines)
            assert 1 <= int(a) <= n
            assert 1 <= int(b) <= 100 if kind == "U" else kind == "Q" and int(a) <= int(b) <= n
    assert sum(size > 300 for size in sizes) <= 6
    return max(sizes)


def check_digraph(lines: Iterator[list[str]]) -> int:
    n, m = map(int, next(lines))
    assert 1 <= n <= 10**6 and m <= 10**6
    for _ in range(m):
        u, v, w = map(int, next(lines))
        assert 1 <= u <= n and 1 <= v <= n and 0 <= w <= 10**8
    [start] = map(int, next(lines))
    assert 1 <= start <= n
    return n


class Examples(FuzzerTest):
    def stress(self, example: str, *arguments: str, code: int) -> None:
        command = [str(EXAMPLES / example), "--test-dir=t", "--seed=1", *arguments]
        self.finish(self.start(command), code)

    def catch(self, example: str, solution: str, *arguments: str) -> str:
        """Returns the verdict."""
        folder = ROOT / "fuzz_targets" / example
        programs = [f"--user-code={folder}/{solution}.cc", f"--correct-code={folder}/correct.cc"]
        self.stress(example, *programs, "--num-tests=2000", "--json=r.json", *arguments, code=1)
        return json.loads(self.read("r.json"))["verdict"]

    def test_inputs_have_their_formats_and_reach_large_sizes(self) -> None:
        for example, check in (("candies", check_candies), ("weighted_digraph", check_digraph)):
            self.stress(example, "--just-generate-tests", "--num-tests=40", code=0)
            sizes = []
            for number in range(1, 41):
                text = self.read(f"t/input-{number}.txt").decode()
                lines = (line.split(" ") for line in text.splitlines())
                sizes.append(check(lines))
                self.assertIsNone(next(lines, None))
            self.assertGreater(max(sizes), 50_000)

    def test_stale_update_shrinks_to_a_few_tokens(self) -> None:
        self.assertEqual(self.catch("candies", "stale_update"), "wrong answer")
        self.assertLessEqual(len(self.read("t/input.txt").split()), 15)

    def test_first_path_shrinks_to_a_few_tokens_and_is_pictured(self) -> None:
        self.assertEqual(self.catch("weighted_digraph", "first_path"), "wrong answer")
        self.assertLessEqual(len(self.read("t/input.txt").split()), 15)
        edges = int(self.read("t/input.txt").split()[1])
        self.assertEqual(self.read("t/input.dot").count(b"->"), edges)

    def test_overflow_is_caught(self) -> None:
        self.assertEqual(self.catch("candies", "overflow", "--shrink-time=0"), "wrong answer")


if __name__ == "__main__":
    unittest.main()
