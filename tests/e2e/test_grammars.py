"""Grammar files, for typed properties and for raw harnesses."""

import json
import os
import shutil
import unittest
from unittest import mock

from harness import EXAMPLES, FIXTURES, HERE, ROOT, FuzzerTest, command_after

GRAMMAR = HERE / "targets" / "json.abnf"
SAMPLE = b'{ "id": 1234,\n  "tags": ["x", [true]],\n  "rest": [-5, {"k": "v"}, null] }\n'


def is_json(text: bytes) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


class GrammarTest(FuzzerTest):
    def setUp(self) -> None:
        super().setUp()
        self.set_variables(GRAMMAR=str(GRAMMAR))

    def set_variables(self, **variables: str) -> None:
        patch = mock.patch.dict(os.environ, variables)
        patch.start()
        self.addCleanup(patch.stop)

    def assert_all_json(self, least: int) -> None:
        seen = set(self.seen())
        self.assertEqual([text for text in seen if not is_json(text)], [])
        self.assertGreater(len(seen), least)

    def assert_some_are_not_json(self) -> None:
        seen = self.seen()
        self.assertTrue(0.02 < sum(not is_json(text) for text in seen) / len(seen) < 0.5)


class Typed(GrammarTest):
    program = FIXTURES / "e2e_documents"

    def use_numbers_only(self) -> None:
        """A part of JSON in which the properties pass."""
        self.write("g.ebnf", b"list ::= '[' (item (',' item)*)? ']'\nitem ::= [1-9] [0-9]* | list")
        self.set_variables(GRAMMAR="g.ebnf")

    def test_every_case_is_in_the_grammar(self):
        self.use_numbers_only()
        for index in range(20):
            self.write(f"corpus/{index:040}", bytes([index, 200 - index]) * (1 + index))
        for arguments in (["corpus", "-runs=5000"], ["--check=2000"]):
            self.fuzzer("--property=Sentences", *arguments)
            self.assert_all_json(least=300)

    def test_cases_leave_it_when_asked(self):
        self.use_numbers_only()
        self.set_variables(OFF_GRAMMAR="0.1")
        for arguments in (["-runs=3000"], ["--check=1000"]):
            self.fuzzer("--property=Sentences", *arguments)
            self.assert_some_are_not_json()

    def test_shrinks_within_it_and_explains_by_rule(self):
        self.write("sample.json", SAMPLE)
        result = self.fuzzer("--property=Sentences", "--shrink", "--samples=sample.json", "--json=report.json")
        self.assert_all_json(least=10)
        [failure] = self.failures()
        self.assertEqual(self.read(failure["document"]), b'{"":[null]}')
        text = failure["values"][1]
        self.assertEqual(text["pattern"], "{<any string>:[null]}")
        self.assertEqual(text["free_parts"], [{"begin": 1, "end": 3, "rule": "string"}])
        self.assertIn('// fails for all tried of "{<any string>:[null]}"', result.out)
        self.assertIn(r'text = "{\"\":[null]}"', failure["regression"])

    def test_grammar_that_only_the_body_reads(self):
        [failure] = self.hunt("--property=DrawnInTheBody")
        self.assertEqual(failure["values"][0]["pattern"], "{<any string>:[null]}")

    def test_comparisons_steer_terminals(self):
        [failure] = self.hunt("--property=Keyword", "-runs=200000")
        self.assertEqual(self.read(failure["document"]), b'"a_rather_long_password"')

    def test_part_that_does_not_parse_is_kept(self):
        sample = b'[1,\n /* two */ 2,\n 3]'
        self.write("corpus/comment.json", sample)
        result = self.fuzzer("--property=Keyword", "corpus", "-runs=0")
        self.assertIn("comment.json: line 2 does not parse as part of document", result.err)
        self.use_numbers_only()
        self.write("more/comment.json", b"[1,/* two */2,3]")
        self.fuzzer("--property=Sentences", "more", "-runs=500")
        self.assertGreater(len({text for text in self.seen() if b"/* two */" in text}), 5)

    def test_bad_grammar(self):
        self.set_variables(GRAMMAR=self.write("bad.abnf", b'a = "x"\nb = a c\n'))
        for name in ("Sentences", "DrawnInTheBody"):
            for mode in ("-runs=1", "--check=1"):
                result = self.fuzzer(f"--property={name}", mode, code=2)
                self.assertIn("bad.abnf:2: the rule c is not defined", result.err)


class Raw(GrammarTest):
    program = FIXTURES / "e2e_text_harness"

    def test_inputs_and_corpus_are_raw_sentences(self):
        (self.folder / "corpus").mkdir()
        self.fuzzer(f"--grammar={GRAMMAR}", "corpus", "-runs=5000")
        self.assert_all_json(least=1000)
        self.assertEqual([file for file in self.files("corpus/*") if not is_json(self.read(file))], [])

    def test_options(self):
        self.fuzzer(f"--grammar={GRAMMAR}", "--grammar_start=number", "-runs=300")
        self.assertEqual({type(json.loads(text)) for text in self.seen()}, {int})
        self.fuzzer(f"--grammar={GRAMMAR}", "--off_grammar=0.1", "-runs=3000")
        self.assert_some_are_not_json()

    def test_crash_shrinks_within_the_grammar(self):
        self.set_variables(HAS_BUG="1")
        [failure] = self.shrink(self.write("crash", SAMPLE), f"--grammar={GRAMMAR}")
        self.assert_all_json(least=10)
        self.assertEqual(self.read(failure["file"]), b'{"":[[]]}')
        self.assertEqual(failure["values"][0]["pattern"], "{<any string>:[<any array>]}")
        self.shell(command_after("To run it again:", self.last.out), code=77)

    def test_crash_outside_the_grammar_shrinks_too(self):
        self.set_variables(HAS_BUG="1")
        [failure] = self.shrink(self.write("crash", b"{ not [json] at [[all"), f"--grammar={GRAMMAR}")
        self.assertEqual(self.read(failure["file"]), b"{[[")

    def test_children_get_the_grammar(self):
        shutil.copy(GRAMMAR, self.folder / "my json.abnf")
        self.fuzzer("--grammar=my json.abnf", "-jobs=1", "-runs=500")
        self.assert_all_json(least=50)


class Embedded(GrammarTest):
    def test_harness_takes_it_by_default(self):
        self.program = FIXTURES / "e2e_embedding_harness"
        self.fuzzer("-runs=500")
        self.assert_all_json(least=50)

    def test_example(self):
        self.program = EXAMPLES / "query"
        [failure] = self.hunt(f"--samples={ROOT / 'corpus' / 'query'}")
        self.assertRegex(failure["values"][0]["pattern"], r"(?i)^SELECT ?<any expr> ?FROM (\w) JOIN \1 ON ?<any expr>$")


if __name__ == "__main__":
    unittest.main()
