"""The regression that ends a report compiles, and tests its values until they no longer fit."""

import os
import re
import unittest
from pathlib import Path

from harness import FIXTURES, HERE, FuzzerTest, build_project

UNCHANGED = ["Integers", "Floats", "Strings", "Containers", "Composites", "Enums", "Extremes"]
UNCHANGED += ["Variants", "Unprintable", "DrawsInBody", "EndsLiteral", "FailsInGenerator"]
EDITED = ["Swapped", "Reordered", "Alternatives", "Commands", "HeldTypes", "Nameless"]
MISFITS = {
    "Narrowed": "n: 150 is not possible here, and became 99",
    "Retyped": "either: unsigned int became ",
    "Unlisted": "h: bytes ",
    "Remapped": "n: 8 became 12",
    "Wrapped": "n: 8 became 24",
    "Assumes": "it is rejected, because CONFUTE_ASSUME(",
}
FIXED = {**os.environ, "FIXED": "1"}


class Drafts(FuzzerTest):
    program = FIXTURES / "e2e_drafts"

    def draft(self, name: str) -> str:
        [failure] = self.hunt(f"--property={name}", f"--out=found/{name}")
        draft = failure["regression"]
        self.assertTrue(draft.startswith(f"CONFUTE_REGRESSION_CASE({name}, "), draft)
        self.assertIn(f"\n    {draft}\n", self.last.out)
        return draft

    def failing_log(self, name: str, replay_code: int) -> str:
        """Also checks that the saved input fails in the same way."""
        log = self.fuzzer(f"--property={name}", "-runs=0", "-artifact_prefix=out/", code=1).err
        file = re.findall(r"Test unit written to (out/crash-\w+)\n", log)[0]
        again = self.fuzzer(f"--property={name}", file, code=replay_code).err
        [state] = re.findall("ASSERTION FAILED: .*", again)
        self.assertIn(state, log)
        return log

    # One test, since they share a build.
    def test_pasted_drafts(self) -> None:
        lines = ["#define EDITED", *(HERE / "targets" / "drafts.cc").read_text().splitlines()]
        line_of = {}
        for name in [*UNCHANGED, *EDITED, *MISFITS]:
            lines.append(self.draft(name))
            line_of[name] = len(lines)
        self.assertIn('CONFUTE_REGRESSION_CASE(Swapped, R"(n = 150, m = 7)");', lines)
        source = self.folder / self.write("pasted.cc", "\n".join([*lines, ""]).encode())
        build = self.folder / "build"
        build_project("pasted", build, SOURCE=source, ENGINE=FIXTURES / "engine.cmake")

        self.program = build / "pasted"
        for name in UNCHANGED + EDITED:
            with self.subTest(lines[line_of[name] - 1]):
                log = self.failing_log(name, replay_code=77)
                self.assertIn(f"The regression at pasted.cc:{line_of[name]} still fails.", log)
                self.assertIn(f"{name} failed: check ", log)
                self.fuzzer(f"--property={name}", "-runs=0", env=FIXED)
        for name, reason in MISFITS.items():
            with self.subTest(lines[line_of[name] - 1]):
                log = self.failing_log(name, replay_code=1)
                self.assertIn(f"pasted.cc:{line_of[name]} no longer fits: {reason}", log)
        self.check_other_forms()
        self.check_hunt()
        self.check_against(build / "pasted")
        self.check_import(build / "pasted")

    def check_other_forms(self) -> None:
        for name, code in {"Arguments": 77, "BeyondGenerator": 1, "Bytes": 77}.items():
            with self.subTest(name):
                self.assertIn("still fails.", self.failing_log(name, replay_code=code))
                self.fuzzer(f"--property={name}", "-runs=0", env=FIXED)
        self.fuzzer("--property=Arguments", "-exact_artifact_path=exact", code=1)
        self.assertEqual(self.read("exact"), bytes([150]))
        for command in ("--hunt", "--check=1", "--exhaust"):
            self.fuzzer("--property=Stale", command, "--json=report.json", "--out=stale", code=1)
            failures = self.failures()
            for failure, reason in zip(failures, ["rejected", "bytes", "text"], strict=True):
                self.assertIn(reason, failure["misfit"])
                self.assertIn(failure["file"], self.files("stale/*"))

    def check_hunt(self) -> None:
        hunt = ("--property=Variants", "--hunt", "--keep_going", "--json=report.json")
        log = self.fuzzer(*hunt, "-runs=500", code=1)
        self.assertIn("still fails", log.err)
        self.assertIn("Bug 1 of 1", log.out)
        self.assertEqual(len(self.failures()), 2)
        self.assertIn("No other failure", self.fuzzer(*hunt, "-runs=1", code=1).out)
        self.assertEqual(len(self.failures()), 1)

    def check_against(self, edited: Path) -> None:
        self.program = FIXTURES / "e2e_drafts"

        def verdict(name: str) -> tuple[bool, str | None]:
            [shrunk] = self.files(f"found/{name}/shrunk-*")
            flags = (f"--triage={shrunk}", f"--against={edited}", "--json=report.json")
            self.fuzzer(f"--property={name}", *flags, "--shrink_time=0")
            [failure] = self.failures()
            return failure["fixed"], failure.get("not_comparable")

        for name in EDITED:
            self.assertEqual(verdict(name), (False, None), name)
        self.assertEqual(verdict("Remapped"), (False, MISFITS["Remapped"]))
        self.assertIn("rejects the case", verdict("Assumes")[1] or "")
        self.draft("Closures")
        self.assertIn("call is known only by its place", verdict("Closures")[1] or "")

    def check_import(self, edited: Path) -> None:
        self.program = FIXTURES / "e2e_drafts"
        self.draft("Evident")
        codes = {"HeldTypes": 0, "Nameless": 0, "Retyped": 1, "Unlisted": 1, "Evident": 1}
        for name in codes:
            [shrunk] = self.files(f"found/{name}/shrunk-*")
            self.fuzzer(f"--property={name}", f"--export={shrunk}", f"--out=text/{name}")
        self.program = edited
        for name, code in codes.items():
            self.fuzzer(f"--property={name}", f"--import=text/{name}", f"--out=in/{name}", code=code)
            if code == 0:
                [file] = self.files(f"in/{name}/*")
                self.fuzzer(f"--property={name}", file, code=77)


if __name__ == "__main__":
    unittest.main()
