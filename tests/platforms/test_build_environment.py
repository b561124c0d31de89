"""What the environment and the host project do to a fuzzer's commands. Nothing here is compiled."""

import hashlib
import os
import shutil
import tarfile
import unittest

from harness import FuzzerTest
from oss_fuzz import ROOT, environment, run

FUZZER = "confute_add_fuzzer(fuzzer SOURCES fuzzer.cc SANITIZERS address)"
HOST_ABSEIL = """
foreach(name strings crc32c int128 inlined_vector cleanup function_ref flat_hash_map flat_hash_set)
  add_library(absl_${name} STATIC fuzzer.cc)
  add_library(absl::${name} ALIAS absl_${name})
endforeach()
"""


class Configuring(FuzzerTest):
    def configure(self, variables: dict[str, str], body: str = FUZZER, fails: bool = False) -> str:
        self.write("fuzzer.cc", b"")
        head = f'cmake_minimum_required(VERSION 3.19)\nproject(p CXX)\nadd_subdirectory("{ROOT}" c)\n'
        self.write("CMakeLists.txt", f"{head}{body}\n".encode())
        variables = {"CXX": os.environ.get("CXX", "clang++"), **variables}
        variables.setdefault("CONFUTE_DEPENDENCY_SOURCES", "")
        command: list[object] = ["cmake", "-GNinja", "-Bb", "-DFETCHCONTENT_FULLY_DISCONNECTED=ON"]
        log = " ".join(run(command, variables, self.folder, fails).split())
        if not fails:
            lines = run(["ninja", "-Cb", "-t", "commands", "fuzzer"], {}, self.folder).splitlines()
            [self.user] = [line for line in lines if "-o CMakeFiles/fuzzer.dir/fuzzer.cc.o" in line]
            [self.engine] = [line for line in lines if line.endswith("/libfuzzer_entry.cc")]
            self.link = lines[-1]
        return log


class Engines(Configuring):
    def test_the_environment_replaces_the_projects_sanitizers(self) -> None:
        self.configure(environment("undefined", self.folder))
        for command in (self.user, self.engine, self.link):
            self.assertNotIn("address", command)
        self.assertIn("-fno-sanitize=unsigned-integer-overflow", self.engine)
        self.assertIn("--wrap=__sanitizer_cov_trace_cmp4", self.link)
        self.assertNotIn(".so", self.link)

    def test_a_sanitizer_that_is_only_named_is_added(self) -> None:
        self.configure({"LIB_FUZZING_ENGINE": "-fsanitize=fuzzer", "SANITIZER": "undefined"})
        for command in (self.user, self.link):
            self.assertIn("-fsanitize=undefined", command)
        self.assertIn("-fsanitize=fuzzer-no-link", self.user)

    def test_a_folder_that_drops_the_environments_flags_keeps_its_sanitizer(self) -> None:
        self.write("sub/CMakeLists.txt", b"set(CMAKE_CXX_FLAGS -O2)\nadd_library(mine ../fuzzer.cc)")
        body = "add_subdirectory(sub)\n" + FUZZER.replace("SANITIZERS", "LIBRARIES mine SANITIZERS")
        self.configure(environment("address", self.folder), body)
        commands = run(["ninja", "-Cb", "-t", "commands", "mine_fuzzed_"], {}, self.folder)
        self.assertRegex(commands, "-O2 .*-fsanitize=address .*-fsanitize=fuzzer-no-link")

    def test_another_engine_gets_nothing_of_libfuzzers(self) -> None:
        coverage = "sanitize-coverage=trace-pc-guard,trace-cmp"
        archive = self.folder / self.write("libFuzzingEngine.a", b"")
        self.configure({"LIB_FUZZING_ENGINE": str(archive), "CXXFLAGS": f"-f{coverage}"})
        self.assertIn(str(archive), self.link)
        self.assertNotRegex(self.user + self.link, "-fsanitize=|--wrap")
        self.assertIn(f"-fno-{coverage}", self.engine)

    @unittest.skipUnless(shutil.which("afl-clang-fast++"), "needs AFL++")
    def test_afls_compiler_leaves_the_engine_alone(self) -> None:
        self.configure({"CXX": "afl-clang-fast++"})
        self.assertIn("-fsanitize=fuzzer ", self.link)
        self.assertIn("AFL_LLVM_DENYLIST", self.engine)
        self.assertNotIn("AFL_LLVM_DENYLIST", self.user)

    def test_a_build_folder_is_not_reused_for_another_sanitizer(self) -> None:
        self.configure(environment("address", self.folder))
        log = self.configure(environment("undefined", self.folder), fails=True)
        self.assertIn("SANITIZER='address', which is now 'undefined'", log)


class Slips(Configuring):
    def test_build_testing_off_leaves_out_the_tests(self) -> None:
        run(["cmake", "-S", ROOT, "-B", self.folder, "-DBUILD_TESTING=OFF"], {})
        self.assertEqual(self.files("tests") + self.files("fuzz_targets"), [])

    def test_a_library_that_comes_late_is_still_instrumented(self) -> None:
        late = "\nadd_library(mine STATIC fuzzer.cc)\ntarget_link_libraries(fuzzer PRIVATE mine)"
        self.configure({}, FUZZER + late)
        self.assertIn("libmine_fuzzed_address.a", self.link)
        self.assertNotIn("libmine.a", self.link)

    def test_so_is_one_that_another_library_links_late(self) -> None:
        outer = "add_library(outer STATIC fuzzer.cc)\n"
        fuzzer = FUZZER.replace("SANITIZERS", "LIBRARIES outer SANITIZERS")
        late = "\nadd_library(inner STATIC fuzzer.cc)\ntarget_link_libraries(outer PRIVATE inner)"
        self.configure({}, outer + fuzzer + late)
        self.assertIn("libinner_fuzzed_address.a", self.link)

    def test_so_is_one_from_a_later_folder(self) -> None:
        self.write("sub/CMakeLists.txt", b"add_library(mine ../fuzzer.cc)")
        self.configure({}, FUZZER.replace("SANITIZERS", "LIBRARIES mine SANITIZERS") + "\nadd_subdirectory(sub)")
        self.assertIn("libmine_fuzzed_address.a", self.link)
        self.assertNotIn("libmine.a", self.link)

    def test_so_is_an_alias_that_a_library_gets_from_a_later_folder(self) -> None:
        later = b"""
            add_library(inner ../fuzzer.cc)
            add_library(my::inner ALIAS inner)
            target_link_libraries(outer PRIVATE my::inner -llate)"""
        self.write("sub/CMakeLists.txt", later)
        fuzzer = FUZZER.replace("SANITIZERS", "LIBRARIES outer SANITIZERS")
        self.configure({}, f"add_library(outer fuzzer.cc)\n{fuzzer}\nadd_subdirectory(sub)")
        self.assertRegex(self.link, r"libouter_fuzzed_address\.a.* libinner_fuzzed_address\.a.* -llate")
        self.assertNotIn("sub/", self.link)

    def test_misspelt_arguments_are_named(self) -> None:
        for wrong, said in (("SANITIZER address", "is no keyword"), ("SANITIZERS asan", "not `asan`")):
            body = FUZZER.replace("SANITIZERS address", wrong)
            self.assertIn(said, self.configure({}, body, fails=True))


class Dependencies(Configuring):
    def test_a_library_keeps_what_only_its_own_folder_imported(self) -> None:
        library = b"""
            add_library(Theirs::theirs INTERFACE IMPORTED)
            target_link_libraries(Theirs::theirs INTERFACE -ltheirs)
            target_compile_definitions(Theirs::theirs INTERFACE THEIRS)
            add_library(mine STATIC ../fuzzer.cc)
            target_link_libraries(mine PUBLIC Theirs::theirs)"""
        self.write("sub/CMakeLists.txt", library)
        fuzzer = FUZZER.replace("SANITIZERS", "LIBRARIES mine SANITIZERS")
        self.assertNotIn("Warning at", self.configure({}, f"add_subdirectory(sub)\n{fuzzer}"))
        self.assertRegex(self.link, r"libmine_fuzzed_address\.a.* -ltheirs")
        self.assertNotIn("libmine.a", self.link)
        self.assertIn("-DTHEIRS", self.user)

    def test_plain_libraries_do_not_come_in_with_such_an_import(self) -> None:
        package = "add_library(Theirs::theirs INTERFACE IMPORTED)"
        libraries = f"""{package}
            add_library(core STATIC ../fuzzer.cc)
            add_library(headers INTERFACE)
            target_link_libraries(headers INTERFACE core)
            add_library(mine STATIC ../fuzzer.cc)
            target_link_libraries(mine PRIVATE $<BUILD_INTERFACE:headers> Theirs::theirs)"""
        self.write("sub/CMakeLists.txt", libraries.encode())
        body = "add_subdirectory(sub)\n" + FUZZER.replace("SANITIZERS", "LIBRARIES mine SANITIZERS")
        self.configure({}, body)
        self.assertIn("libcore_fuzzed_address.a", self.link)
        self.assertNotIn("sub/", self.link)

    def test_the_hosts_abseil_is_used_with_the_layout_that_it_was_built_with(self) -> None:
        self.configure({}, HOST_ABSEIL + FUZZER)
        self.assertIn("libabsl_strings.a", self.link)
        self.assertNotIn(".so", self.link)
        self.assertIn("NDEBUG_SANITIZER", self.engine)
        self.assertIn("NDEBUG_SANITIZER", self.user)
        self.configure({}, "add_compile_options(-fsanitize=address)" + HOST_ABSEIL + FUZZER)
        self.assertNotIn("NDEBUG_SANITIZER", self.engine + self.user)

    def test_a_typed_property_under_msan_needs_libcxx(self) -> None:
        log = self.configure(environment("memory", self.folder), fails=True)
        self.assertIn("needs a libc++ that is built with MSan", log)

    def msan_with_libcxx(self) -> dict[str, str]:
        variables = environment("memory", self.folder)
        return {**variables, "CXXFLAGS": variables["CXXFLAGS"] + " -stdlib=libc++"}

    def test_msan_takes_no_prebuilt_abseil(self) -> None:
        log = self.configure(self.msan_with_libcxx(), fails=True)
        self.assertIn("Confute needs absl (Debian: libabsl-dev)", log)
        self.assertIn("Set CONFUTE_DEPENDENCY_SOURCES", log)

    def test_a_folder_without_the_sources_is_named(self) -> None:
        variables = self.msan_with_libcxx()
        log = self.configure({**variables, "CONFUTE_DEPENDENCY_SOURCES": "/no/such"}, fails=True)
        self.assertIn("abseil/abseil-cpp 20220623.1 in /no/such", log)

    def test_a_download_is_unpacked_only_if_its_hash_is_right(self) -> None:
        archive = self.folder / "source.tar.gz"
        with tarfile.open(archive, "w:gz") as tar:
            tar.add(self.folder / self.write("file", b"text"), "library/file")

        def download(sha256: str) -> str:
            script = f"""include("{ROOT}/cmake/pinned.cmake")
                _confute_download(error "{archive.as_uri()}" {sha256} "{self.folder}/got")
                message("${{error}}")"""
            return run(["cmake", "-P", self.write("get.cmake", script.encode())], {}, self.folder)

        right = hashlib.sha256(archive.read_bytes()).hexdigest()
        self.assertIn(f"has the SHA-256 {right}, not 00", download("00"))
        self.assertEqual(self.files("got/*"), [])
        download(right)
        self.assertEqual(self.read("got/library/file"), b"text")


class Scripts(FuzzerTest):
    def refusal(self, script: str, *arguments: object, **variables: str) -> str:
        command = [ROOT / "cmake" / "oss_fuzz" / script, *arguments]
        variables = {**environment("address", self.folder), **variables}
        return run(command, variables, self.folder, fails=True)

    def test_missing_variables_are_named(self) -> None:
        self.assertIn("needs $WORK", self.refusal("build_fuzzer", "a", "a.cc", WORK=""))
        self.assertIn("set OUT", self.refusal("fill_out", "a", "/bin/true", "other", OUT=""))

    def test_a_name_that_clusterfuzzlite_ignores_is_refused(self) -> None:
        self.assertIn("only letters", self.refusal("build_fuzzer", "a.cc", "b.cc"))
        self.assertIn("only letters", self.refusal("fill_out", "a.b", "/bin/true", "other"))

    def test_a_fuzzer_with_no_property_is_refused(self) -> None:
        self.assertIn("no CONFUTE_PROPERTY", self.refusal("fill_out", "a", "/bin/true", "other"))

    def test_the_projects_folder_is_never_filled(self) -> None:
        log = self.refusal("fill_out", "a", "/bin/true", "adopted", ".", OUT=str(self.folder))
        self.assertIn("would be replaced", log)
        self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
