"""Confute as a subfolder of a user's CMake project."""

import unittest

from harness import FuzzerTest, build_project, marked_line, values


class OutsideProject(FuzzerTest):
    def test_bug_in_the_projects_own_library_is_found(self):
        build = self.folder / "my build"
        build_project("outside", build)

        self.program = build / "codec_fuzzer"
        [failure] = self.hunt("-runs=5000000")
        self.assertEqual(values(failure), {"text": '"Bug#7"'})
        place = marked_line("projects/outside/checksum/checksum.cc", "bug")
        self.assertEqual(failure["location"], place)

        # It links with no fuzzer runtime, so the original libraries have no coverage.
        self.assertEqual(self.shell("'my build/tool'").out, "af\n")
        for folder in ("tests", "fuzz_targets"):
            self.assertFalse((build / "confute" / folder).exists())


if __name__ == "__main__":
    unittest.main()
