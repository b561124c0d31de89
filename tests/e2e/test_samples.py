"""Sample files reach a property's document whole, and shrunk documents are saved as plain files."""

import hashlib
import unittest

from harness import FIXTURES, FuzzerTest, values

DOCUMENT = b'{"name": "' + b"w" * 300 + b'"}\r\n'
FAILING = b"There is a needle in this haystack."


class SampleTest(FuzzerTest):
    program = FIXTURES / "e2e_documents"


class InACorpus(SampleTest):
    def test_reaches_the_body_whole(self):
        self.write("corpus/inner/doc.json", DOCUMENT)
        self.write("flat/doc", DOCUMENT)
        for name in ("Text", "Mixed"):
            for arguments in (["corpus", "-runs=0"], ["flat", "--check=1"]):
                with self.subTest(name, arguments=arguments):
                    self.fuzzer(f"--property={name}", *arguments)
                    self.assertIn(DOCUMENT, self.seen())
        self.assertEqual(self.read("corpus/inner/doc.json"), DOCUMENT)

    def test_outlasts_a_merge_and_an_export(self):
        self.write("corpus/doc.json", DOCUMENT)
        for flag in ("merge", "set_cover_merge"):
            (self.folder / flag).mkdir()
            self.fuzzer("--property=Text", f"-{flag}=1", flag, "corpus")
            self.seen()
            self.fuzzer("--property=Text", flag, "-runs=0")
            self.assertIn(DOCUMENT, self.seen())
            self.assertIn("cannot be used with -merge", self.fuzzer("--property=Text", f"-{flag}=1", "--samples=corpus", code=2).err)
            self.fuzzer("--property=Text", f"-{flag}=0", "--samples=corpus", "-runs=0")
            self.assertIn(DOCUMENT, self.seen())
        self.fuzzer("--property=Text", "--export=corpus", "--out=text")
        self.assertIn(b"w" * 300, self.read("text/doc.json.as-sample.txt"))

    def test_is_mutated(self):
        self.write("corpus/pi.txt", b"314159265358979323846")
        self.fuzzer("--property=Digits", "corpus", "-runs=2000")
        mutants = {text for text in self.seen() if b"1415926535" in text}
        self.assertGreater(len(mutants), 10)

    def test_stored_inputs_keep_their_meaning(self):
        self.write("corpus/" + hashlib.sha1(b"\2abc").hexdigest(), b"\2abc")
        self.write("corpus/renamed", b"\3xyz")
        self.fuzzer("--property=Text", "corpus", "-runs=0")
        seen = self.seen()
        self.assertIn(b"ab", seen)
        self.assertIn(b"xyz", seen)
        self.assertNotIn(b"\2abc", seen)

    def test_numbered_inputs_are_left_alone(self):
        self.write("corpus/17", b"\1ab")
        self.fuzzer("--property=Text", "corpus", "-runs=0")
        self.assertEqual(self.files("corpus/*"), ["corpus/17"])

    def test_sample_that_is_also_a_whole_input(self):
        document = b"{" + b"x" * ord("{")
        self.write("corpus/doc.json", document)
        self.fuzzer("--property=Text", "corpus", "-runs=0")
        self.assertIn(document, self.seen())

    def test_bad_sample_stops_no_other(self):
        self.write("corpus/bad.txt", b"12x")
        self.write("corpus/good.txt", b"123")
        result = self.fuzzer("--property=Digits", "corpus", "-runs=0")
        self.assertRegex(result.err, r'bad.txt is not used: digits: "x" at byte 2 is not in the alphabet')
        self.assertIn(b"123", self.seen())

    def test_passes_through_a_function(self):
        self.write("corpus/sum.txt", b"((12 + 7) + (3 + 99))")
        self.fuzzer("--property=Function", "corpus", "-runs=0")
        self.assertIn(b"((12 + 7) + (3 + 99))", self.seen())


class Named(SampleTest):
    def test_fuzzing_with_no_corpus(self):
        named = self.write("given/" + hashlib.sha1(DOCUMENT).hexdigest(), DOCUMENT)
        for path in ("given", named):
            self.fuzzer("--property=Mixed", f"--samples={path}", "-runs=0")
            self.assertIn(DOCUMENT, self.seen())
        self.assertEqual(self.files("given/*"), [named])

    def test_long_sample_of_a_raw_harness(self):
        self.program = FIXTURES / "e2e_text_harness"
        self.fuzzer("--samples=" + self.write("long.txt", DOCUMENT * 50), "-runs=0")
        self.assertIn(DOCUMENT * 50, self.seen())

    def test_every_command_shrinks_it(self):
        self.write("given/report.eml", FAILING)
        commands = {
            ("--shrink", "--samples=given/report.eml"): 0,
            ("--shrink=given/report.eml", "--samples=given"): 0,
            ("--triage", "--samples=given"): 0,
            ("--triage=given", "--samples=given"): 0,
            ("--check=1", "--samples=given"): 1,
            ("--hunt", "--samples=given"): 1,
        }
        for arguments, code in commands.items():
            with self.subTest(arguments):
                result = self.fuzzer("--property=Text", "--json=report.json", *arguments, code=code)
                [failure] = self.failures()
                self.assertEqual(self.read(failure["document"]), b"a needle")
                self.assertRegex(failure["document"], r"document-\w{40}\.eml$")
                self.assertIn(failure["document"], result.out)
        self.assertEqual(self.read("given/report.eml"), FAILING)

    def test_a_file_that_fails_only_as_a_sample_is_one(self):
        self.write("given/report.eml", FAILING)
        for command in ("--shrink=given/report.eml", "--triage=given"):
            self.fuzzer("--property=Text", "--json=report.json", command)
            self.assertEqual(self.read(self.failures()[0]["document"]), b"a needle")
        self.assertIn("As a sample, it is", self.fuzzer("--property=Text", "--show=given/report.eml").out)

    def test_own_results_are_no_samples(self):
        self.write("report.eml", FAILING)
        for _ in range(2):
            self.assertIn("\n1 input: ", self.fuzzer("--property=Text", "--triage", "--samples=.").out)
            (self.folder / "seen").unlink()

    def test_other_arguments_are_found(self):
        self.write("report.txt", FAILING)
        self.fuzzer("--property=Mixed", "--shrink", "--samples=report.txt", "--json=report.json")
        self.assertEqual(values(self.failures()[0])["is_strict"], "true")

    def test_mistakes(self):
        self.write("report.txt", FAILING)
        (self.folder / "empty").mkdir()
        mistakes = {
            ("--property=TwoStrings", "--samples=report.txt"): "exactly one document",
            ("--property=Text", "--samples=missing"): "cannot read missing",
            ("--property=Text", "--samples=empty"): "empty holds no sample",
            ("--property=Text", "--samples=report.txt", "--sample=1"): "cannot be used with --sample",
            ("--property=Text", "--shrink"): "--shrink needs a value",
            ("--property=Digits", "--shrink=report.txt"): "use --shrink --samples=report.txt",
        }
        for arguments, message in mistakes.items():
            with self.subTest(arguments):
                self.assertIn(message, self.fuzzer(*arguments, code=2).err)


if __name__ == "__main__":
    unittest.main()
