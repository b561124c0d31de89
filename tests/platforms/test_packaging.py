"""Each way of docs/installing.md to get Confute into a project, as far as a bug found with it."""

import filecmp
import itertools
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from harness import ROOT, Failure, FuzzerTest, marked_line, values

PROJECTS = Path(__file__).resolve().parent / "projects"
MANUAL = (ROOT / "docs" / "installing.md").read_text()
[VERSION] = re.findall(r"project\(confute VERSION ([\d.]+)", (ROOT / "CMakeLists.txt").read_text())
CXX = os.environ.get("CXX", "clang++")
CC = CXX.replace("++", "")


def run(*command: object, cwd: Path | None = None, fails: bool = False, **variables: object) -> str:
    environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if (done.returncode != 0) != fails:
        raise AssertionError(f"{done.args} exited with {done.returncode}:\n{done.stdout}")
    return done.stdout


def files_in(folder: Path) -> list[str]:
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def copy_checkout(to: Path) -> None:
    to.mkdir(parents=True)
    for name in ("cmake", "docs", "engine", "fuzz_targets", "gens", "tests"):
        shutil.copytree(ROOT / name, to / name)
    for name in ("CMakeLists.txt", "LICENSE", "README.md"):
        shutil.copy(ROOT / name, to)


class Site:
    """A build folder, and Confute's sources as an install would place them.

    All sites look alike to ccache, so the engine is compiled only once.
    """

    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix
        self.sources = prefix / "share" / f"confute-{VERSION}"
        self.build = prefix / "my build"

    def configure(self, project: Path, *, fails: bool = False, **options: object) -> str:
        options = {"CMAKE_CXX_FLAGS": f"-fmacro-prefix-map={self.prefix}=", **options}
        definitions = (f"-D{name}={value}" for name, value in options.items())
        return run("cmake", "-S", project, "-B", self.build, *definitions, fails=fails, CXX=CXX)

    def compile(self) -> None:
        run("cmake", "--build", self.build, "--parallel", 1, CCACHE_BASEDIR=self.prefix)


# Holds installed/ and packages/. The sources and the build folder that made them are gone.
RELEASE: Path


def setUpModule() -> None:
    global RELEASE
    scratch = tempfile.TemporaryDirectory(prefix="confute-")
    unittest.addModuleCleanup(scratch.cleanup)
    RELEASE = folder = Path(scratch.name)
    site = Site(folder / "work")
    copy_checkout(site.sources)
    site.configure(site.sources, CONFUTE_TESTS="OFF")
    site.compile()
    run("cmake", "--install", site.build, "--prefix", folder / "first prefix")
    run("cpack", "-B", folder / "packages", cwd=site.build)
    shutil.rmtree(site.prefix)
    (folder / "first prefix").rename(folder / "installed")


class PackagingTest(FuzzerTest):
    def setUp(self) -> None:
        super().setUp()
        self.site = Site(self.folder / "usr")

    def use_installed_modules(self) -> None:
        [module] = (RELEASE / "installed").glob("lib*/**/pkgconfig/confute.pc")
        self.enterContext(mock.patch.dict(os.environ, PKG_CONFIG_PATH=str(module.parent)))

    def hunt_in_outside_project(self, **options: object) -> None:
        self.site.configure(PROJECTS / "outside", fails=False, **options)
        self.site.compile()
        self.program = self.site.build / "codec_fuzzer"
        [failure] = self.hunt("-runs=5000000")
        self.assertEqual(values(failure), {"text": '"Bug#7"'})
        place = marked_line(str(PROJECTS / "outside/checksum/checksum.cc"), "bug")
        self.assertEqual(failure["location"], place)
        # It links with no fuzzer runtime, so the original libraries have no coverage.
        self.assertEqual(run(self.site.build / "tool"), "af\n")

    def compile_as_the_manual_says(
        self, source: str, prefix: Path, sanitizers: str = "fuzzer,address", compiler: str = CXX
    ) -> None:
        blocks = re.findall(r"^```sh\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
        [lines] = [block for block in blocks if f" {source} " in block]
        lines = lines.replace("=fuzzer,address ", f"={sanitizers} ")
        lines = lines.replace("clang++ ", f"{compiler} ")
        lines = re.sub("^clang ", f"{compiler} -x c ", lines, flags=re.MULTILINE)
        shutil.copy(PROJECTS / "plain" / source, self.folder)
        [module] = prefix.glob("lib*/**/pkgconfig/confute.pc")
        said = run("sh", "-ec", lines, cwd=self.folder, PKG_CONFIG_PATH=module.parent)
        self.assertEqual(said, "")
        self.program = self.folder / Path(source).stem

    def hunt_magic(self) -> None:
        [failure] = self.hunt("--property=Magic", "-runs=300")
        self.assertEqual(values(failure), {"word": '"open sesame"', "code": "-1234567890123"})

    def only_value(self, failures: list[Failure]) -> str:
        [failure] = failures
        [value] = failure["values"]
        return value["text"]


class StressTester(PackagingTest):
    def test_one_command_builds_it_with_either_compiler(self) -> None:
        prefix = self.folder / "a prefix"
        shutil.copytree(RELEASE / "installed", prefix)
        shutil.copy(ROOT / "tests/e2e/targets/sums.cc", self.folder / "my gen.cc")
        for compiler in ("g++", CXX):
            run(prefix / "bin/confute-stress", "my gen.cc", cwd=self.folder, CXX=compiler)
            self.shell("'./my gen' --test-dir t --user-command false", code=1)
            self.assertEqual(self.read("t/input.txt"), b"0 1\n1\n")


class InsideAnotherProject(PackagingTest):
    def installed_files(self) -> list[str]:
        run("cmake", "--install", self.site.build, "--prefix", self.folder / "installed")
        return files_in(self.folder / "installed")

    def assert_confute_keeps_to_itself(self, its_build: Path) -> None:
        self.assertTrue(its_build.is_dir())
        for name in ("tests", "fuzz_targets"):
            self.assertFalse((its_build / name).exists())
        self.assertFalse((self.site.build / "CPackConfig.cmake").exists())
        self.assertEqual(self.installed_files(), ["bin/tool"])

    def test_add_subdirectory(self) -> None:
        copy_checkout(self.site.sources)
        self.hunt_in_outside_project(CONFUTE_FOLDER=self.site.sources)
        self.assert_confute_keeps_to_itself(self.site.build / "confute")

        self.site.configure(PROJECTS / "outside", CONFUTE_INSTALL="ON")
        self.site.compile()
        expected = sorted(["bin/tool", *files_in(RELEASE / "installed")])
        self.assertEqual(self.installed_files(), expected)

    def test_fetch_content(self) -> None:
        origin = self.folder / "origin"
        copy_checkout(origin)
        git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email="]
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Release"], ["tag", "release"]):
            run(*git, *arguments, GIT_CONFIG_GLOBAL=os.devnull)
        self.hunt_in_outside_project(CONFUTE_URL=origin.as_uri(), CLONE_FOLDER=self.site.sources)
        self.assert_confute_keeps_to_itself(self.site.build / "_deps" / "confute-build")


class FindPackage(PackagingTest):
    def refusal(self, project: Path, **options: object) -> str:
        prefix = RELEASE / "installed"
        said = self.site.configure(project, fails=True, CMAKE_PREFIX_PATH=prefix, **options)
        return " ".join(said.split())

    def test_moved_install_makes_every_kind_of_program(self) -> None:
        shutil.copytree(RELEASE / "installed", self.site.prefix, symlinks=True)
        self.hunt_in_outside_project(
            CMAKE_PREFIX_PATH=self.site.prefix, WANTED="0.0.1", WITH_EVERY_KIND="ON"
        )
        self.assertEqual(list(self.site.build.rglob("unity_*")), [], "the engine was compiled again")
        self.program = self.site.build / "old_fuzzer"
        self.assertEqual(self.only_value(self.hunt("-runs=2000")), "77777777")
        self.assertRegex(run("ctest", cwd=self.site.build), r"AddsOneByte \.+ +Passed")

    def test_sources_are_installed_whole(self) -> None:
        sources = Site(RELEASE / "installed").sources
        for name in ("cmake", "engine", "gens"):
            files = files_in(ROOT / name)
            self.assertEqual(filecmp.cmpfiles(ROOT / name, sources / name, files)[0], files)
            for file in files:
                could, can = (os.access(top / name / file, os.X_OK) for top in (ROOT, sources))
                self.assertEqual(can, could, file)

    def test_a_later_version_is_refused(self) -> None:
        said = self.refusal(PROJECTS / "outside", WANTED="99")
        self.assertIn(f"confute-config.cmake, version: {VERSION}", said)

    def test_components_are_refused(self) -> None:
        said = self.refusal(PROJECTS / "outside", WANTED="COMPONENTS;protobuf")
        self.assertIn("Confute has no components; leave out: protobuf", said)

    def test_project_without_cxx_is_told_to_enable_it(self) -> None:
        lines = b"cmake_minimum_required(VERSION 3.19)\nproject(p NONE)\nfind_package(confute REQUIRED)"
        self.write("CMakeLists.txt", lines)
        self.assertIn("Call enable_language(CXX)", self.refusal(self.folder))


class ChoiceOfCompiler(PackagingTest):
    def test_checkout_configures_with_no_options(self) -> None:
        said = run("env", "-u", "CXX", "cmake", "-S", ROOT, "-B", self.site.build)
        self.assertIn("The CXX compiler identification is Clang", said)

    def test_gcc_installs_only_sources(self) -> None:
        said = self.site.configure(ROOT, CONFUTE_TESTS="OFF", CMAKE_CXX_COMPILER="g++")
        self.assertIn("a fuzzer's engine needs clang", said)
        run("cmake", "--install", self.site.build, "--prefix", self.folder / "installed")
        shared = [file for file in files_in(RELEASE / "installed") if file.startswith("share/")]
        self.assertEqual(files_in(self.folder / "installed"), shared)


class PkgConfig(PackagingTest):
    def setUp(self) -> None:
        super().setUp()
        self.prefix = RELEASE / "installed"

    def hunt_marked(self, name: str, kind: str, mark: str, value: str) -> None:
        [failure] = self.hunt(f"--property={name}", "-runs=100000")
        place = marked_line(str(PROJECTS / "plain/x.cc"), mark)
        self.assertEqual((failure["kind"], failure["location"]), (kind, place))
        self.assertEqual(self.only_value([failure]), value)

    def test_address(self) -> None:
        [line] = re.findall(r"^clang\+\+ .*", (ROOT / "README.md").read_text(), re.MULTILINE)
        self.assertIn(line, MANUAL)
        self.compile_as_the_manual_says("x.cc", self.prefix)
        self.hunt_magic()
        self.hunt_marked("WritesPastTheEnd", "asan", "past the end", "10")
        # So it is Confute's use of the comparisons that hunt_magic shows.
        self.fuzzer("--property=Magic", "-runs=300", "--confute_without=comparison")

    def test_undefined(self) -> None:
        self.compile_as_the_manual_says("x.cc", self.prefix, "fuzzer,undefined")
        self.hunt_magic()
        self.hunt_marked("Overflows", "ubsan", "overflow", "2147483647")

    @unittest.skipUnless("NEWEST_CXX" in os.environ, "./run platforms names the newest clang")
    def test_both_with_the_newest_clang(self) -> None:
        compiler = os.environ["NEWEST_CXX"]
        self.compile_as_the_manual_says("x.cc", self.prefix, "fuzzer,address,undefined", compiler)
        self.hunt_magic()
        self.hunt_marked("WritesPastTheEnd", "asan", "past the end", "10")
        self.hunt_marked("Overflows", "ubsan", "overflow", "2147483647")

    def test_adopted_harness(self) -> None:
        self.compile_as_the_manual_says("old_fuzzer.cc", self.prefix)
        self.assertEqual(self.only_value(self.hunt("-runs=2000")), "77777777")

    def test_adopted_harness_in_c(self) -> None:
        self.compile_as_the_manual_says("old_fuzzer.c", self.prefix)
        self.assertEqual(self.only_value(self.hunt("-runs=100000")), '"open sesame"')

    def test_version(self) -> None:
        for module in ("confute", "confute-adopt"):
            [file] = self.prefix.rglob(f"{module}.pc")
            self.assertEqual(run("pkg-config", "--modversion", file), f"{VERSION}\n")


class OneWord(PackagingTest):
    """pkg-config's variable `fuzzing_engine`, from C."""

    def setUp(self) -> None:
        super().setUp()
        self.use_installed_modules()
        self.word = run("pkg-config", "--variable=fuzzing_engine", "confute-adopt").strip()
        self.assertNotRegex(self.word, r"\s")
        for file in (PROJECTS / "plain").glob("*.c"):
            shutil.copy(file, self.folder)
        self.program = self.folder / "a.out"

    def cc(self, *arguments: str, harness: str = "LLVMFuzzerTestOneInput") -> None:
        flags = ["-g", "-O1", "-fsanitize=fuzzer-no-link", f"-DHARNESS={harness}"]
        run(CC, *flags, *arguments, cwd=self.folder)

    def assert_the_door_opens(self) -> None:
        [failure] = self.hunt("-runs=100")
        self.assertEqual(values(failure), {"data": '"open sesame12345678"'})
        self.assertEqual(failure["location"], marked_line(str(PROJECTS / "plain/door.c"), "door"))

    def test_every_linker_in_every_order(self) -> None:
        for sanitizer in ("-fsanitize=address", "-fno-sanitize=address"):
            self.cc(sanitizer, "-c", "door.c", "knock.c")
            self.cc(sanitizer, "-fPIC", "-shared", "door.c", "-o", "libdoor.so")
            run("ar", "rc", "both.a", "knock.o", "door.o", cwd=self.folder)
            orders = ([self.word, "both.a"], ["both.a", self.word], ["knock.o", "./libdoor.so", self.word])
            for linker, files in itertools.product(("lld", "bfd", "gold"), orders):
                with self.subTest(sanitizer=sanitizer, linker=linker, files=files):
                    self.cc(sanitizer, f"-fuse-ld={linker}", *files)
                    self.fuzzer("-runs=100", code=77)
            self.assert_the_door_opens()

    def test_libtool(self) -> None:
        self.cc("-c", "door.c", "knock.c")
        link = [CC, "-fsanitize=fuzzer-no-link", "-o", "a.out", "knock.o", "door.o", self.word]
        run("libtool", "--tag=CC", "--mode=link", *link, cwd=self.folder)
        self.assert_the_door_opens()

    def test_harness_with_a_main_of_its_own(self) -> None:
        self.cc("-DOWN_MAIN", "-fuse-ld=bfd", "knock.c", "door.c", self.word)
        self.assert_the_door_opens()
        [runtime] = Path(run(CC, "-print-runtime-dir").strip()).glob("*fuzzer_no_main-x86_64.a")
        libraries = [*run("pkg-config", "--libs", "confute-adopt").split(), str(runtime), "-lstdc++", "-lm"]
        for linker in ("lld", "bfd"):
            self.cc("-DOWN_MAIN", "knock.c", "door.c", *libraries, f"-fuse-ld={linker}", harness="Other")
            self.assert_the_door_opens()

    def test_program_without_coverage_says_so(self) -> None:
        self.cc("-fno-sanitize=all", "knock.c", "door.c", self.word)
        self.assertIn("compile its code with -fsanitize=fuzzer-no-link", self.fuzzer(code=2).err)

    def test_msan_finds_both_reads_and_nothing_in_the_engine(self) -> None:
        self.cc("-fsanitize=memory", "-fsanitize-memory-track-origins", "uninitialized.c", self.word)
        source = str(PROJECTS / "plain/uninitialized.c")
        expected = {marked_line(source, "branch"): '"LAST"', marked_line(source, "string"): '"NAME"'}
        failures = self.hunt("--keep_going", "-runs=20000", "--out=out")
        self.assertEqual({each["location"]: self.only_value([each]) for each in failures}, expected)
        for name, content in enumerate((b"LASTab", b"NAMEcd", b"NAMEe", b"Fine, and no bug")):
            self.write(f"crashes/{name}", content)
        self.fuzzer("--triage=crashes", "--jobs=2", "--json=report.json", "--out=triaged")
        self.assertEqual({each["location"] for each in self.failures()}, set(expected))


class OtherBuildSystems(PackagingTest):
    def setUp(self) -> None:
        super().setUp()
        self.use_installed_modules()
        shutil.copytree(PROJECTS / "door", self.folder, dirs_exist_ok=True)

    def assert_the_door_opens(self, program: str) -> None:
        self.program = self.folder / program
        [failure] = self.hunt("-runs=300")
        self.assertEqual(values(failure), {"word": '"open sesame"', "code": "-1234567890123"})

    def test_meson(self) -> None:
        run("meson", "setup", "build", cwd=self.folder, CXX=CXX)
        run("ninja", "-C", "build", cwd=self.folder)
        self.assert_the_door_opens("build/door_fuzzer")

    def test_bazel(self) -> None:
        [repository] = (RELEASE / "installed").glob("lib*/**/confute/WORKSPACE")
        workspace = self.folder / "WORKSPACE"
        workspace.write_text(workspace.read_text().replace("/usr/local/lib/confute", str(repository.parent)))
        bazel = ["bazel", "--batch", f"--output_user_root={RELEASE / 'bazel'}"]
        # Stand-ins, so that nothing is downloaded. Debian's Bazel has these rules built in.
        self.write("rules/WORKSPACE", b"")
        self.write("rules/cc/BUILD", b"")
        forward = "def {0}(**arguments):\n    native.{0}(**arguments)\n"
        names = ("cc_binary", "cc_library", "cc_toolchain", "cc_toolchain_suite")
        self.write("rules/cc/defs.bzl", "".join(map(forward.format, names)).encode())
        rules = [f"--override_repository=rules_cc={self.folder}/rules"]
        rules.append("--override_repository=rules_java=/usr/share/bazel/rules/java")
        run(*bazel, "build", *rules, "--config=fuzz", "//:door_fuzzer", cwd=self.folder)
        self.assert_the_door_opens("bazel-bin/door_fuzzer")


class Packages(PackagingTest):
    def deb(self) -> Path:
        if not shutil.which("dpkg"):
            self.skipTest("there is no dpkg")
        [deb] = (RELEASE / "packages").glob(f"libconfute-dev_{VERSION}_*.deb")
        return deb

    def test_tarball_with_no_sanitizer(self) -> None:
        [tarball] = (RELEASE / "packages").glob("*.tar.gz")
        run("tar", "-xf", tarball, cwd=self.folder)
        [prefix] = self.folder.glob(f"confute-{VERSION}-linux-*")
        self.assertEqual(files_in(prefix), files_in(RELEASE / "installed"))
        self.compile_as_the_manual_says("x.cc", prefix, "fuzzer")
        self.hunt_magic()

    def test_unpacked_deb(self) -> None:
        run("dpkg-deb", "--extract", self.deb(), self.folder)
        self.compile_as_the_manual_says("old_fuzzer.cc", self.site.prefix)
        self.assertEqual(self.only_value(self.hunt("-runs=2000")), "77777777")
        self.hunt_in_outside_project(CMAKE_PREFIX_PATH=self.site.prefix)

    def test_deb_depends_on_what_the_manual_lists(self) -> None:
        fields = run("dpkg-deb", "--field", self.deb(), "Depends", "Recommends")
        names = re.findall(r"(?:^\w+:|,) ([\w+.-]+)", fields, re.MULTILINE)
        [listed] = re.findall(r"^sudo apt install (.*)", MANUAL, re.MULTILINE)
        self.assertEqual(set(names), set(listed.split()))
        self.assertRegex(fields, r"libabsl-dev \(>= \d+\), libabsl-dev \(<< \d+\)")
        plan = run("apt-get", "install", "--simulate", "--no-install-recommends", self.deb())
        self.assertIn("Inst libconfute-dev", plan)


if __name__ == "__main__":
    unittest.main()
