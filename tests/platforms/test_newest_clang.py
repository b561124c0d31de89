"""The end-to-end tests that lean most on the compiler and its runtimes, under $NEWEST_CXX."""

import os
import subprocess
import sys
import unittest

from harness import BUILD, HERE, ROOT

FIXTURES = ["e2e_failures_sanitized", "e2e_guidance", "e2e_parameters", "e2e_adopted",
            "e2e_unadopted", "e2e_trials_test", "e2e_started_threads"]
SUITES = ["test_failures.Sanitized", "test_limits.Sanitized", "test_guidance.Guidance",
          "test_parameters.Parameters", "test_adopting.Provider", "test_unit_tests.WithClang",
          "test_started_threads.Memory", "test_started_threads.Waits"]


@unittest.skipUnless("NEWEST_CXX" in os.environ, "./run platforms names the newest clang")
class NewestClang(unittest.TestCase):
    def succeed(self, *command: str, **variables: str) -> None:
        environment = {**os.environ, **variables}
        done = subprocess.run(command, cwd=HERE, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_sanitized_fixtures(self) -> None:
        compiler = os.environ["NEWEST_CXX"]
        build = str(BUILD / os.path.basename(compiler))
        # libstdc++ 12's std::stable_sort calls a function that it also deprecates.
        options = ["-DCONFUTE_WERROR=ON", "-DCMAKE_CXX_FLAGS=-Wno-error=deprecated-declarations"]
        self.succeed("cmake", "-S", str(ROOT), "-B", build, *options, CXX=compiler)
        self.succeed("cmake", "--build", build, "--parallel", "1", "--target", *FIXTURES)
        for suite in SUITES:
            with self.subTest(suite):
                self.succeed(sys.executable, "-m", "unittest", suite, CONFUTE_BUILD=build)


if __name__ == "__main__":
    unittest.main()
