"""The copies of a project's libraries that fuzzers and tests link. No engine is compiled here."""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import HERE, ROOT, FuzzerTest

CMAKE = os.environ.get("CONFUTE_CMAKE", "cmake")
CXX = os.environ.get("CXX", "clang++")
PROJECT = HERE / "projects" / "instrumented"
ADDED_FLAGS = {
    *("-fsanitize=address", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer"),
    *("-fsanitize=fuzzer-no-link", "-fno-optimize-sibling-calls", "-g", "-Wp,-UNDEBUG", "-w"),
}


def run(*command: object, fails: bool = False) -> str:
    done = subprocess.run(
        [str(word) for word in command],
        env={**os.environ, "CXX": CXX, "CXXFLAGS": "", "CFLAGS": ""},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if (done.returncode != 0) != fails:
        raise AssertionError(f"{done.args} exited with {done.returncode}:\n{done.stdout}")
    return done.stdout


class Built(unittest.TestCase):
    options: tuple[str, ...]
    programs: str
    build: Path
    log: str

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(prefix="confute-")
        cls.addClassCleanup(folder.cleanup)
        cls.build = Path(folder.name) / "my build"
        cls.log = run(CMAKE, "-S", PROJECT, "-B", cls.build, f"-DCONFUTE={ROOT}", *cls.options)

    def make(self, target: str) -> None:
        run(CMAKE, "--build", self.build, "--config", "Release", "--target", target)

    def assert_probes_say(self, program: str, expected: str) -> None:
        self.make(program)
        lines = run(self.build / self.programs / program).splitlines()
        said = dict(line.split(": ") for line in lines)
        self.assertEqual(said.pop("as_is"), "no-assert")
        self.assertIn("late_for_program", said)
        self.assertEqual({name: text for name, text in said.items() if text != expected}, {})


class InRelease(Built):
    options = (
        "-GNinja",
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
        f"-DCMAKE_C_COMPILER={CXX.replace('++', '')}",
    )
    programs = "programs"

    def flags_by_source(self, target: str) -> dict[str, list[str]]:
        found = {}
        for entry in json.loads((self.build / "compile_commands.json").read_text()):
            if f"CMakeFiles/{target}.dir/" in entry["command"]:
                words = shlex.split(entry["command"].replace(f"/{target}.dir/", "/"))
                found[Path(entry["file"]).name] = words
        return found

    def test_nothing_is_warned_of(self) -> None:
        self.assertNotIn("Warning", self.log)

    def test_a_fuzzer_has_assertions_and_sanitizers_everywhere(self) -> None:
        self.assert_probes_say("fuzzer", "assert asan")
        self.assertIn("__sanitizer_cov_8bit", run("nm", self.build / "libflagged_fuzzed_address.a"))

    def test_so_has_a_program_with_confute_link(self) -> None:
        self.assert_probes_say("sanitized", "assert asan")

    def test_one_with_no_sanitizers_agrees_with_its_libraries_on_ndebug(self) -> None:
        self.assert_probes_say("unsanitized", "assert")
        self.assertIn("libshared.so", run("readelf", "-d", self.build / "programs/unsanitized"))

    def test_other_programs_are_unchanged(self) -> None:
        self.assert_probes_say("plain", "no-assert")

    def test_a_harness_in_c_keeps_assertions_with_no_c_compiler(self) -> None:
        self.make("adopted")

    def test_a_copy_has_the_flags_of_its_original(self) -> None:
        for library in ("flagged", "shared", "unity", "holder", "objects_as_sources"):
            with self.subTest(library):
                original = self.flags_by_source(library)
                copy = self.flags_by_source(f"{library}_fuzzed_address")
                self.assertTrue(original)
                for source, words in copy.items():
                    self.assertLessEqual(ADDED_FLAGS, set(words))
                    copy[source] = [word for word in words if word not in ADDED_FLAGS]
                self.assertEqual(copy, original)


class WithMakeAndGcc(Built):
    options = ("-GUnix Makefiles", "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_C_COMPILER=gcc")
    programs = "programs"

    def test_clang_compiles_the_c(self) -> None:
        self.assert_probes_say("fuzzer", "assert asan")
        self.assertIn("__sanitizer_cov_8bit", run("nm", self.build / "libflagged_fuzzed_address.a"))


class WithManyConfigurations(Built):
    options = ("-GNinja Multi-Config",)
    programs = "programs/Release"

    def test_release(self) -> None:
        self.assert_probes_say("fuzzer", "assert asan")


class SmallProjects(FuzzerTest):
    def configure(self, body: str, fails: bool = False) -> str:
        self.write("a.cc", b"")
        project = f"""cmake_minimum_required(VERSION 3.19)
            project(p CXX)
            add_subdirectory("{ROOT}" confute)
            add_library(mine STATIC a.cc)
            {body}"""
        self.write("CMakeLists.txt", project.encode())
        options = ("-GNinja", "-DCMAKE_BUILD_TYPE=MinSizeRel")
        log = run(CMAKE, "-S", self.folder, "-B", self.folder / "b", *options, fails=fails)
        return " ".join(log.split())

    def commands(self, target: str) -> list[str]:
        lines = run("ninja", "-C", self.folder / "b", "-t", "commands", target).splitlines()
        return [line for line in lines if line.endswith("/a.cc")]

    def test_a_unit_test_keeps_assertions_unless_told_otherwise(self) -> None:
        test = "confute_add_test(t SOURCES a.cc LIBRARIES mine)"
        self.configure(test)
        self.assertEqual(["-UNDEBUG" in line for line in self.commands("t")], [True, True])
        self.configure(f'set(CONFUTE_KEEP_NDEBUG ON CACHE BOOL "" FORCE)\n{test}')
        self.assertEqual(["-UNDEBUG" in line for line in self.commands("t")], [False, False])

    def test_what_cannot_be_instrumented_is_named(self) -> None:
        for link in ("mi$<$<CONFIG:MinSizeRel>:ne>", "$<LOWER_CASE:MINE>"):
            log = self.configure(f"confute_add_fuzzer(f SOURCES a.cc LIBRARIES {link})", fails=True)
            self.assertIn(f"for f, since this computes its name: {link}", log)
        body = "target_sources(mine PRIVATE b.f90)\nconfute_add_fuzzer(f SOURCES a.cc LIBRARIES mine)"
        self.assertIn("cannot instrument mine, which has", self.configure(body, fails=True))

    def test_a_computed_name_of_a_prebuilt_library_is_left_alone(self) -> None:
        self.configure("confute_add_fuzzer(f SOURCES a.cc LIBRARIES theirs$<$<CONFIG:Debug>:d>)")


if __name__ == "__main__":
    unittest.main()
