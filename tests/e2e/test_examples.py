"""Each example finds its defect from an empty corpus, and shrinks it to the smallest case known."""

import json
import struct
import unittest

import crashes
from harness import EXAMPLES, Failure, FuzzerTest, bug_id, free_names, values

VERSIONS = json.loads((EXAMPLES / "library_versions.json").read_text())


def table(key: str, value: str) -> str:
    return f'{{.entries = {{{{.key = "{key}", .value = {value}}}}}}}'


class Examples(FuzzerTest):
    def use(self, example: str, library: str = "", version: str = "") -> None:
        if library and VERSIONS.get(library) != version:
            self.skipTest(f"the defect is known only in {library} {version}")
        self.program = EXAMPLES / example

    def find(self) -> list[Failure]:
        failures = self.hunt("-runs=1000000")
        for failure in failures:
            again = self.fuzzer(failure["file"], code=1 if failure["kind"] == "ubsan" else 77)
            self.assertEqual(bug_id(again.err), failure["id"])
        return failures

    def test_divides(self):
        self.use("divides")
        self.find()
        self.assertEqual(
            self.last.out.split("\n\n")[0],
            """
Divides failed: division by zero at divides.cc:9
Divides(
    x = 0,  // or any other generated value
    y = 0,
)""",
        )

    def test_demo(self):
        self.use("demo")
        [failure] = self.find()
        self.assertIn(values(failure)["text"], ['"&lt;"', '"&quot;"'])
        self.assertEqual(free_names(failure), ["escape_quotes"])

    def test_fmt_fixed(self):
        self.use("fmt_fixed", "fmt", "9.1.0")
        [failure] = self.find()
        value, precision, width, sign = values(failure).values()
        self.assertIn((value, precision), [("0.0625", "0"), ("0.96875", "1")])
        self.assertEqual((width, sign), ("0", '""'))
        # Both causes print wrong digits, which neither padding nor a sign can hide.
        self.assertEqual(free_names(failure), ["width", "sign"])

    def test_toml_round_trip(self):
        self.use("toml_round_trip", "tomlplusplus", "3.3.0")
        smallest = [table(key, "false") for key in ("'", r"\t", r"\n")]
        smallest += [table("", f'"{text}"') for text in (r"\n", r"'''\n")]
        for failure in self.find():
            self.assertIn(values(failure)["table"], smallest)

    def causes(self, *arguments: str) -> dict[tuple[str, ...], set[str]]:
        """The simplest case of each bug in the folder `in`, with the kinds of its files."""
        self.fuzzer("--triage=in", "--out=out", "--json=report.json", *arguments)
        return {
            tuple(values(bug).values()): {path[3:].partition("-")[0] for path in bug["inputs"]}
            for bug in self.failures()
        }

    def test_fmt_fixed_has_two_causes(self):
        self.use("fmt_fixed", "fmt", "9.1.0")
        for name, (value, precision, width, sign) in crashes.fmt_fixed().items():
            self.write(f"in/{name}", struct.pack("<d4B", value, 0, precision, width, sign))
        self.assertEqual(
            self.causes(),
            {("0.0625", "0", "0", '""'): {"small"}, ("0.96875", "1", "0", '""'): {"carry"}},
        )

    def test_toml_round_trip_has_two_causes(self):
        self.use("toml_round_trip", "tomlplusplus", "3.3.0")
        for name, entries in crashes.toml_tables().items():
            text = (bytes([1, len(key)]) + key + bytes([3, len(value)]) + value for key, value in entries)
            self.write(f"in/{name}", b"".join(text))
        keys = {case.split('"')[1]: kinds for (case,), kinds in self.causes().items()}
        self.assertEqual(keys, {r"\t": {"space"}, "'": {"quote"}})

    def test_json_unique_items(self):
        self.use("json_unique_items", "rapidjson", "1.1.0")
        if not self.program.exists():
            self.skipTest("this compiler rejects RapidJSON 1.1.0")
        [failure] = self.find()
        found = failure["message"].rpartition("for ")[2]
        # There is a cause in objects and one in arrays, where several cases are equally simple.
        if "{" in found:
            self.assertEqual(found, '[{},{"":""}]')
        else:
            self.assertLessEqual(len(found), len("[[[]],[null,[null]]]"), found)

    def test_interval_set(self):
        self.use("interval_set", "boost", "1.74.0")
        [failure] = self.find()
        self.assertEqual(failure["kind"], "assert")
        self.assertEqual(
            values(failure)["steps"],
            "{{.action = kAdd, .begin = 0, .end = 1}, "
            "{.action = kIntersects, .begin = 0, .end = 0}}",
        )

    def test_fmt_time_point(self):
        self.use("fmt_time_point", "fmt", "9.1.0")
        [failure] = self.find()
        self.assertEqual((failure["kind"], values(failure)), ("ubsan", {"seconds": "9223372037"}))


if __name__ == "__main__":
    unittest.main()
