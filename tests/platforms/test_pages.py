"""A campaign's page and the coverage page in a browser, and the lcov file in genhtml."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

from browser import CHROMIUM, Browser
from harness import FuzzerTest, build_project

MARKUP = "<img src=x id=injected>"
DEAD_LINKS = "[...document.links].filter(link => !document.getElementById(link.hash.slice(1))).length"


@unittest.skipUnless(CHROMIUM and shutil.which("genhtml"), "Chromium or lcov is not installed")
class Pages(FuzzerTest):
    @classmethod
    def setUpClass(cls):
        build = tempfile.TemporaryDirectory(prefix="confute-")
        cls.addClassCleanup(build.cleanup)
        build_project(str(Path(__file__).resolve().parent / "projects" / "pages"), Path(build.name))
        cls.program = Path(build.name) / "many"
        cls.browser = Browser(Path(build.name) / "profile")
        cls.addClassCleanup(cls.browser.close)

    def count(self, selector):
        return self.browser.evaluate(f"document.querySelectorAll('{selector}').length")

    def check_page(self, file):
        for width in (1280, 360):
            self.browser.open(self.folder / file, width)
            self.browser.evaluate("[...document.querySelectorAll('details')].map(each => each.open = true)")
            self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), width)
            self.assertIn(MARKUP, self.browser.evaluate("document.body.innerText"))
            self.assertEqual(self.count("#injected, script, [src], link"), 0)
            self.assertEqual(self.browser.evaluate(DEAD_LINKS), 0)

    def test_campaign(self):
        for bugs in (1, 500):
            flags = ("--hunt", "--keep_going", "-runs=60000", "--shrink_time=0", f"--out={bugs}")
            self.fuzzer(*flags, code=1, env={**os.environ, "BUGS": str(bugs)})
            self.check_page(f"{bugs}/triage.html")
            self.assertEqual(self.count("#bugs a"), bugs)
            self.assertGreater(self.browser.evaluate("document.querySelector('.plot path').getBBox().height"), 0)
            self.assertGreater(self.count(".bar"), 3)

    def test_coverage(self):
        self.write("corpus/1", b"\1")
        self.fuzzer("--coverage=corpus", env={**os.environ, "BUGS": "0"})
        self.check_page("coverage.html")
        self.assertGreater(self.count("ins"), 0)
        self.assertGreater(self.count("del"), 0)
        self.shell("genhtml --quiet coverage.lcov --output-directory genhtml")


if __name__ == "__main__":
    unittest.main()
