"""Real builds in OSS-Fuzz's environment, and the checks that it makes of them."""

import configparser
import os
import shutil
import tempfile
import unittest
import zipfile
from pathlib import Path

from harness import FuzzerTest, marked_line, values
from oss_fuzz import PROJECT, ROOT, debian_sources, environment, run, sanitizer_calls, targets

SHOP = ["old", "shop-Parses", "shop-Totals", "shop-shop_Totals"]
SELF = ["self-CampaignFiles", "self-Codec", "self-Flags", "self-Grammars", "self-ProviderCodec", "self-Regex",
        "self-Suppressions", "self-TextCase"]

os.environ["UBSAN_OPTIONS"] = "silence_unsigned_overflow=1:print_stacktrace=1"


class Bases:
    """Hides a base class from unittest."""

    class FilledOut(FuzzerTest):
        """What holds for $OUT, however it was filled."""

        out: Path
        expected: list[str]

        @classmethod
        def scratch(cls) -> Path:
            folder = tempfile.TemporaryDirectory(prefix="confute-")
            cls.addClassCleanup(folder.cleanup)
            return Path(folder.name)

        @classmethod
        def keep_only_out(cls, folder: Path) -> None:
            """Fuzzers run on another machine, and from another place."""
            cls.out = (folder / "out").rename(folder / "moved")
            shutil.rmtree(folder / "work")

        def seeds(self, target: str) -> list[bytes]:
            with zipfile.ZipFile(self.out / f"{target}_seed_corpus.zip") as archive:
                return sorted(archive.read(name) for name in archive.namelist())

        def options(self, target: str) -> dict[str, dict[str, str]]:
            parser = configparser.ConfigParser()
            parser.read(self.out / f"{target}.options")
            return {section: dict(parser[section]) for section in parser.sections()}

        def test_each_property_is_a_target(self) -> None:
            self.assertEqual(targets(self.out), sorted(self.expected))

        def test_each_target_starts_as_the_build_check_starts_it(self) -> None:
            for target in self.expected:
                self.program = self.out / target
                log = self.fuzzer("--", "-rss_limit_mb=2560", "-seed=1337", "-runs=4").err
                self.assertIn("Done 4 runs", log, target)

        def test_no_library_of_the_build_is_needed(self) -> None:
            for target in ("old", "shop-Parses"):
                needed = run(["objdump", "-p", self.out / target], {})
                self.assertNotRegex(needed, r"NEEDED +lib(absl|fmt|orders|atomic)")

        def test_the_file_name_selects_the_property(self) -> None:
            self.program = self.out / "shop-Totals"
            self.assertIn("price = ", self.fuzzer("--sample=1").out)

        def test_seeds_are_the_typed_ones_and_the_corpus(self) -> None:
            as_samples = [b"\7for all", b"\7for one"]
            self.assertEqual(self.seeds("shop-Parses"), [*as_samples, b"\x0atyped seed", b"for all", b"for one"])
            self.assertEqual(self.seeds("shop-Totals"), [b"for all"])
            self.assertEqual(self.seeds("old"), [b"old seed"])

        def test_a_propertys_dictionary_comes_before_its_fuzzers(self) -> None:
            self.assertEqual((self.out / "shop-Parses.dict").read_text(), '"order"\n')
            self.assertEqual((self.out / "shop-Totals.dict").read_text(), '"any"\n')

        def test_options_are_the_projects_and_cap_no_values(self) -> None:
            given = {"asan": {"detect_leaks": "0"}, "libfuzzer": {}}
            self.assertEqual(self.options("shop-Totals"), given)
            self.assertNotIn("max_len", self.options("shop-shop_Totals")["libfuzzer"])


class CMakeWithUndefined(Bases.FilledOut):
    """With every dependency from source."""

    expected = SHOP + SELF

    @classmethod
    def setUpClass(cls) -> None:
        folder = cls.scratch()
        variables = environment("undefined", folder)
        variables["CONFUTE_DEPENDENCY_SOURCES"] = str(debian_sources(folder / "apt"))
        packages = ("absl", "fmt", "nlohmann_json")
        unfound = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in packages]
        build = folder / "work"
        run(["cmake", "-S", PROJECT, "-B", build, f"-DCONFUTE={ROOT}", *unfound], variables)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", "2")
        run(["cmake", "--build", build, "--target", "confute_oss_fuzz", "-j", jobs], variables)
        cls.engine_symbols = run(["nm", *build.rglob("libconfute_*.a")], {})
        cls.keep_only_out(folder)

    engine_symbols: str

    def test_only_the_environments_sanitizer_is_in(self) -> None:
        for target in ("old", "shop-Totals"):
            calls = sanitizer_calls(self.out / target)
            self.assertEqual(calls["asan"], 0)
            self.assertLessEqual(calls["msan"], 3)
            self.assertGreaterEqual(calls["ubsan"], 168)

    def test_the_engine_has_no_coverage_and_a_private_abseil(self) -> None:
        self.assertNotIn("__sanitizer_cov_8bit_counters_init", self.engine_symbols)
        self.assertIn("4absl15confute_private", self.engine_symbols)
        self.assertNotRegex(self.engine_symbols, r"4absl\d+(lts_|debian)")

    def test_a_bug_in_the_projects_library_is_found_and_shrunk(self) -> None:
        self.program = self.out / "shop-Totals"
        [failure] = self.hunt("-runs=2000000")
        self.assertEqual(values(failure), {"price": "68529", "count": "31337"})
        self.assertEqual(failure["location"], marked_line(str(PROJECT / "orders.cc"), "overflow"))

    def test_a_harness_in_c_has_coverage(self) -> None:
        self.program = self.out / "old"
        [failure] = self.hunt("-runs=5000000")
        self.assertIn("Bug", values(failure)["data"])

    def test_confutes_own_properties_hold(self) -> None:
        for target in SELF:
            self.program = self.out / target
            log = self.fuzzer("-runs=10000").err
            self.assertNotIn("runtime error", log)
            self.assertRegex(log, r"DONE +cov: \d{3}", target)


class ScriptWithCoverage(Bases.FilledOut):
    """With the system's libraries."""

    expected = SHOP

    @classmethod
    def setUpClass(cls) -> None:
        folder = cls.scratch()
        variables = environment("coverage", folder)
        # As a build.sh that was written before the harness was adopted would leave them.
        (folder / "out").mkdir(exist_ok=True)
        with zipfile.ZipFile(folder / "out" / "shop-shop_Totals_seed_corpus.zip", "w") as archive:
            archive.writestr("deep/seed", "made earlier")
        (folder / "out" / "old.options").write_text("[libfuzzer]\nmax_len = 64\n")
        script = ROOT / "cmake" / "oss_fuzz" / "build_fuzzer"
        run([script, "shop", "shop.cc", "orders.cc"], variables, PROJECT)
        run([script, "--adopt", "old", "-x", "c", "old.c"], variables, PROJECT)
        cls.keep_only_out(folder)

    def test_what_was_in_out_is_kept(self) -> None:
        self.assertIn(b"made earlier", self.seeds("shop-shop_Totals"))
        self.assertEqual(self.options("old"), {"libfuzzer": {"max_len": "64"}})

    def test_a_replayed_corpus_gives_a_profile_of_the_project_alone(self) -> None:
        self.program = self.out / "shop-Totals"
        self.write("corpus/input", b"12345678")
        (self.folder / "merged").mkdir()
        variables = {**os.environ, "LLVM_PROFILE_FILE": "%1m.profraw"}
        self.fuzzer("-merge=1", "-timeout=100", "merged", "corpus", env=variables)
        self.shell("llvm-profdata merge *.profraw -o all.profdata")
        counts = self.shell("llvm-profdata show --all-functions all.profdata").out
        self.assertRegex(counts, r"_Z5Totalii:\n.*\n.*\n +Function count: [1-9]")
        self.assertNotIn("StartPlugin", counts)


if __name__ == "__main__":
    unittest.main()
