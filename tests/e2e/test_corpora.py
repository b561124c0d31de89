"""--export, --import and --reduce, and the page of a triage."""

import os
import random
import re
import unittest
from html.parser import HTMLParser

from harness import FIXTURES, FuzzerTest, Result

CORPORA = FIXTURES / "corpora"

BEFORE = """\
confute 1  # a case of Before

shapes = [
  {
    size = -2147483648
    scale = 0.1f
    color = listed 1: Color::kGreen
    gone = "a\\x00\\"#"
  }
]
level = 7
name = "x"
"""


class CorporaTest(FuzzerTest):
    program = CORPORA / "e2e_corpora"

    def run_as(self, name: str, *arguments: str, code: int = 0) -> Result:
        return self.fuzzer(f"--property={name}", *arguments, code=code)

    def write_random_inputs(self, count: int, max_size: int) -> None:
        rng = random.Random(1)
        for i in range(count):
            picks = [rng.choice([0, 1, 2, 0xFF, rng.randrange(256)]) for _ in range(max_size)]
            self.write(f"in/{i % 3}/{i}", bytes(picks[: rng.randrange(max_size)]))

    def contents(self, folder: str) -> dict[str, bytes]:
        root = self.folder / folder
        return {str(p.relative_to(root)): p.read_bytes() for p in root.rglob("*") if p.is_file()}

    def fails(self, file: str) -> bool:
        # Looking up symbols would take most of the time.
        quick = {f"{tool}_OPTIONS": "symbolize=0" for tool in ("ASAN", "UBSAN")}
        return " failed: " in self.fuzzer(f"--show={file}", env={**os.environ, **quick}).out

    def assert_round_trip(self, *arguments: str) -> None:
        self.fuzzer(*arguments, "--export=in", "--out=text")
        self.assertNotIn("not kept", self.fuzzer(*arguments, "--import=text", "--out=back").out)
        self.assertEqual(self.contents("back").keys(), self.contents("in").keys())
        self.fuzzer(*arguments, "--export=back", "--out=again")
        self.assertEqual(self.contents("again"), self.contents("text"))


class Text(CorporaTest):
    def imported(self, text: str, name: str = "Before", code: int = 0) -> tuple[str, str]:
        """What the import printed, and its input as text again."""
        self.write("case.txt", text.encode())
        out = f"out{len(self.files())}"
        printed = self.run_as(name, "--import=case.txt", f"--out={out}", code=code).out
        self.run_as(name, f"--export={out}/case", f"--out={out}")
        return printed, self.read(f"{out}/case.txt").decode()

    def test_every_kind_of_draw_comes_back(self) -> None:
        self.write_random_inputs(150, 120)
        self.assert_round_trip("--property=Everything")
        for name in sorted(self.contents("in"))[:25]:
            shown = [self.run_as("Everything", f"--show={at}/{name}").out for at in ("in", "back")]
            self.assertEqual(shown[0], shown[1])

    def test_a_case_that_hangs_comes_back(self) -> None:
        self.write("hang", b"\7")
        self.run_as("Hangs", "--export=hang", "-timeout=1")
        self.run_as("Hangs", "--import=hang.txt", "--out=back", "-timeout=1")
        self.assertEqual(self.read("back/hang"), b"\7")

    def test_the_format_is_pinned(self) -> None:
        self.assertEqual(self.imported(BEFORE)[1], BEFORE)

    def test_values_survive_edits(self) -> None:
        printed, text = self.imported(BEFORE, "After", code=1)
        self.assertEqual(
            [line for line in printed.splitlines() if "not kept" in line],
            ["case.txt:8: not kept: shapes[0].gone: the harness no longer draws it"],
        )
        self.assertRegex(text, r"odd = \d*[13579]\n")
        for kept in ['name = "x"', "Color::kGreen", "some 0.10000000149011612", "= -2147483648"]:
            self.assertIn(kept, text)
        self.assertIn("level = 7\n", text)

    def test_what_does_not_fit_is_listed(self) -> None:
        edited = BEFORE.replace("= 7", "= 12").replace("kGreen", "kPink").replace('"x"', "5")
        printed, _ = self.imported(edited, code=1)
        self.assertIn(":7: not kept: shapes[0].color: Color::kPink is not possible", printed)
        self.assertIn(":11: not kept: level: 12 is not possible here, and became 9", printed)
        self.assertIn(":12: not kept: name: 5 does not fit", printed)

    def test_a_result_that_differs_from_its_comment_is_listed(self) -> None:
        self.assertIn("n = 3  # 6\n", self.imported("confute 1\nn = 3  # 6", "Doubles")[1])
        printed, _ = self.imported("confute 1\nn = 3  # 9", "Doubles", code=1)
        self.assertIn("not kept: n: it gives 6, where its comment has 9", printed)

    def test_only_a_new_rejection_is_a_loss(self) -> None:
        printed, text = self.imported("confute 1\nn = 4", "Doubles", code=1)
        self.assertIn("this case is rejected", printed)
        self.imported(text, "Doubles")

    def test_wide_integers_are_kept(self) -> None:
        printed, text = self.imported(f"confute 1\ncount = {2**128 - 1}\noffset = -1e35\n", "Wide")
        self.assertNotIn("not kept", printed)
        self.assertIn(str(2**128 - 1), text)
        self.assertIn(str(int(-1e35)), text)

    def test_wider_ones_are_listed(self) -> None:
        text = f"confute 1\ncount = {2**128}\noffset = {2**127}\n"
        printed, _ = self.imported(text, "Wide", code=1)
        self.assertRegex(printed, r":2: not kept: count: .* does not fit")
        self.assertRegex(printed, r":3: not kept: offset: .* is not possible here")

    def test_as_people_type_it(self) -> None:
        for text in [
            "\ufeff" + BEFORE.replace("\n", " \t\r\n\r\n"),
            BEFORE.replace(" ", "\u00a0"),
            "# Title\n" + BEFORE.replace(" = ", "=").replace("=7", "=0x7, // seven").rstrip(),
            'confute 1\nname = "x"\nlevel = +7\n'
            'shapes = [{gone = "a\\x00\\"#", color = kGreen, scale = 0.1, size = -2147483648}]',
        ]:
            printed, again = self.imported(text)
            self.assertEqual(again, BEFORE)
            self.assertNotIn("not kept", printed)

    def test_errors_name_the_line(self) -> None:
        for text, error in [
            ("", "1: this is no exported case"),
            ("confute 2\n", "1: this file has format 2"),
            (BEFORE.replace("= 7", "= 7x"), "11: 7x is not a number"),
            (BEFORE.replace("= 7", "= 7 8"), "11: expected the end of the line"),
            (BEFORE.replace("= 7", "="), "11: expected a value"),
            (BEFORE.replace('"x"', '"x'), "12: the string has no closing quote"),
            (BEFORE.replace("\n]", ""), "3: this bracket has no closing ]"),
            ("confute 1\n" + "[" * 1_000_000, "2: values are nested deeper than the limit"),
            ("confute 1\n[" + "a," * 4_200_000, "2: there are more values than the limit"),
        ]:
            self.write("text/bad.txt", text.encode())
            self.write("text/good.txt", BEFORE.encode())
            result = self.run_as("Before", "--import=text", "--out=back", code=2)
            self.assertIn(f"text/bad.txt:{error}", result.err)
            self.assertEqual(self.files("back/*"), ["back/good"])
        os.truncate(self.folder / "text/bad.txt", 129 << 20)
        self.assertIn("limit of 128 MiB", self.run_as("Before", "--import=text", code=2).err)

    def test_only_utf8_is_read(self) -> None:
        for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
            self.write("case.txt", BEFORE.encode(encoding))
            error = self.run_as("Before", "--import=case.txt", code=2).err
            self.assertRegex(error, "case.txt:1: this is no exported case.* UTF-8")

    def test_an_edited_file_is_not_replaced(self) -> None:
        self.write("input", b"")
        self.write("input.txt", b"my notes")
        for _ in range(2):
            self.assertIn("exists and differs", self.run_as("Before", "--export=input").out)
        self.assertEqual(self.read("input.txt"), b"my notes")
        self.assertEqual(len(self.files("input-*.txt")), 1)

    def test_odd_entries_are_skipped(self) -> None:
        self.write("in/sub/input", b"")
        os.mkfifo(self.folder / "in/fifo")
        os.symlink("..", self.folder / "in/sub/loop")
        os.symlink("nowhere", self.folder / "in/dangling")
        printed = self.run_as("Before", "--export=in/", "--out=in/text", code=1).out
        skipped = re.findall(r"Skipped in/(\S+):", printed)
        self.assertEqual(skipped, ["dangling", "fifo", "sub/loop"])
        self.assertEqual(list(self.contents("in/text")), ["sub/input.txt"])

    def test_fifty_crashes_outlive_a_new_argument(self) -> None:
        rng = random.Random(2)
        for i in range(50):
            shape = b"\1" + rng.randbytes(8) + b"\1\2" + rng.randbytes(2)
            self.write(f"in/{i}", shape + bytes([0, 5 + i % 5, 1, 65 + i]))
        self.run_as("Before", "--export=in", "--out=text")
        self.run_as("After", "--import=text", "--out=new", code=1)
        for i in range(50):
            self.run_as("After", f"new/{i}", code=77)


class Adopted(CorporaTest):
    program = CORPORA / "e2e_corpora_adopted"

    def test_round_trip(self) -> None:
        self.write_random_inputs(100, 50)
        self.assert_round_trip()

    def test_fifty_crashes_outlive_a_new_call(self) -> None:
        rng = random.Random(3)
        for i in range(50):
            rows = [rng.randrange(128, 256) for _ in range(i % 5)]
            numbers = [1, 51 + i, i, 1, *rng.randbytes(8), 1 + i % 2, len(rows), *rows]
            self.write(f"in/{i}", b"ab\\\0z" + rng.randbytes(i % 7) + bytes(reversed(numbers)))
        self.fuzzer("--export=in", "--out=text")
        self.program = CORPORA / "e2e_corpora_adopted_edited"
        self.assertNotIn("not kept", self.fuzzer("--import=text", "--out=new").out)
        self.assertEqual(sum(self.fails(f"in/{i}") for i in range(5)), 0)
        self.assertEqual(sum(self.fails(f"new/{i}") for i in range(50)), 50)


class Reduce(CorporaTest):
    def edges(self, folder: str, *arguments: str) -> str:
        return re.findall(r"INITED cov: (\d+)", self.fuzzer(*arguments, "-runs=0", folder).err)[0]

    def test_same_coverage_from_less(self) -> None:
        rng = random.Random(4)
        for i in range(60):
            items = b"".join(bytes([1, rng.choice([7, 99, 250])]) for _ in range(i % 20))
            self.write(f"in/{i}", items + b"\0" + rng.randbytes(4))
        edges = self.edges("in", "--property=Branches")
        self.write("in/crash", b"\0\xff\xff\xff\xff")
        before = self.contents("in")
        printed = self.run_as("Branches", "--reduce=in", "--out=small", code=1).out
        self.assertIn("Skipped in/crash: fails: check n != -1", printed)
        self.assertRegex(printed, r"Before: 60 inputs, .* (\d+) features\nAfter: .* \1 features")
        self.assertEqual(self.edges("small", "--property=Branches"), edges)
        self.assertLessEqual(sum(map(len, self.contents("small").values())), 200)
        self.assertEqual(self.contents("in"), before)
        for out in ("--out=in", "--out=small", "-seed=1"):
            self.assertIn("--out", self.run_as("Branches", "--reduce=in", out, code=2).err)

    def test_every_feature_is_kept(self) -> None:
        for i in range(60):
            text = bytes(random.Random(i).choices(b"(()x", k=i + 1))
            # A name like a fuzzer's keeps it from being a sample too, which has a feature of its own.
            self.write(f"in/{i:040x}", bytes([len(text)]) + text)
        for profile in (0, 1):
            flags = ("--property=Nests", f"-use_value_profile={profile}")
            self.fuzzer(*flags, "--reduce=in", f"--out=small{profile}")
            before, after = (
                int(re.findall(r"INITED .* ft: (\d+)", self.fuzzer(*flags, "-runs=0", at).err)[0])
                for at in ("in", f"small{profile}")
            )
            self.assertGreaterEqual(after, before)
        self.assertLess(len(self.contents("small0")), 40)

    def test_adopted(self) -> None:
        self.program = CORPORA / "e2e_corpora_adopted"
        for i in range(30):
            self.write(f"in/{i}", random.Random(i).randbytes(60) + b"\0")
        self.fuzzer("--reduce=in", "--out=small")
        self.assertGreaterEqual(int(self.edges("small")), int(self.edges("in")))
        self.assertLess(max(map(len, self.contents("small").values())), 40)

    def test_a_short_read_is_not_padded(self) -> None:
        self.program = CORPORA / "e2e_corpora_short_read"
        for i in range(10):
            self.write(f"in/{i}", random.Random(i).randbytes(60))
        self.fuzzer("--reduce=in", "--out=small")
        self.assertLess(max(map(len, self.contents("small").values())), 10)


class PageReader(HTMLParser):
    def __init__(self, html: bytes) -> None:
        super().__init__()
        self.tags: set[str] = set()
        self.text = ""
        self.feed(html.decode(errors="replace"))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.tags.add(tag)

    def handle_data(self, data: str) -> None:
        self.text += data


class Page(CorporaTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("in/<img src=a>", b"\x08<script>")
        self.write("in/<iframe>&lt;", b"")
        os.symlink("nowhere", self.folder / "in/<video>")

    def test_markup_stays_text(self) -> None:
        self.run_as("Markup", "--triage=in", "--html=pages/report.html")
        page = PageReader(self.read("pages/report.html"))
        self.assertEqual(page.tags & {"script", "img", "iframe", "video"}, set())
        names = ["<img src=a>", "<iframe>&lt;", "<video>"]
        for text in ['"<script>"', "</pre><img src=x>&amp;", *names]:
            self.assertIn(text, page.text)

    def test_only_our_own_page_is_replaced(self) -> None:
        self.write("triage.html", b"mine")
        for _ in range(2):
            self.assertIn("The page is triage-2.html", self.run_as("Markup", "--triage=in").out)
        self.assertEqual(self.read("triage.html"), b"mine")
        refusal = self.run_as("Markup", "--triage=in", "--html=in/<img src=a>", code=2)
        self.assertIn("would overwrite the input", refusal.err)


if __name__ == "__main__":
    unittest.main()
