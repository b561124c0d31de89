"""Two of the examples, as harnesses that know nothing of Confute."""

import json
import struct
import unittest

import crashes
from harness import EXAMPLES, FIXTURES, FuzzerTest


class Examples(FuzzerTest):
    def use(self, fixture: str, library: str, version: str) -> None:
        if json.loads((EXAMPLES / "library_versions.json").read_text()).get(library) != version:
            self.skipTest(f"the defect is known only in {library} {version}")
        self.program = FIXTURES / fixture

    def causes(self) -> list[list[str]]:
        """The kinds of file in each bug of the folder `in`."""
        self.fuzzer("--triage=in", "--out=out", "--json=report.json")
        kinds = ({path[3:].partition("-")[0] for path in bug["inputs"]} for bug in self.failures())
        return sorted(sorted(group) for group in kinds)

    def test_fmt_fixed_has_two_causes(self) -> None:
        self.use("e2e_adopted_fmt_fixed", "fmt", "9.1.0")
        for name, (value, precision, width, sign) in crashes.fmt_fixed().items():
            self.write(f"in/{name}", struct.pack("<d3B", value, sign, width, precision))
        self.assertEqual(self.causes(), [["carry"], ["small"]])

    def test_toml_round_trip_has_two_causes(self) -> None:
        self.use("e2e_adopted_toml", "tomlplusplus", "3.3.0")
        for name, entries in crashes.toml_tables().items():
            strings = b"".join(text + b"\\." for entry in entries for text in entry)
            self.write(f"in/{name}", strings + b"\0" + b"\3\1" * len(entries))
        self.assertEqual(self.causes(), [["quote"], ["space"]])


if __name__ == "__main__":
    unittest.main()
