"""A bug is hunted, shrunk and explained through a protobuf message."""

import unittest

from harness import BUILD, FuzzerTest, values

PROGRAM = BUILD / "tests" / "unit" / "gens" / "protobuf" / "protobuf_orders"


@unittest.skipUnless(PROGRAM.exists(), "protobuf is not installed")
class Orders(FuzzerTest):
    program = PROGRAM

    def test_the_report_names_fields(self):
        [failure] = self.hunt("--property=Ships", "-runs=100000")
        self.assertEqual(
            values(failure), {"order": '{items { quantity: 31337 } voucher: "FREE-SHIPPING"}'}
        )
        free = [part["name"] for part in failure["values"][0]["parts"] if part["free"]]
        self.assertIn("order.id", free)
        self.assertIn("order.items[0].name", free)
        self.assertNotIn("order.items[0].quantity", free)

    def test_samples_in_either_format(self):
        text = b'id: 7\r\nitems { name: "tea" quantity: 31337 }\r\nvoucher: "FREE-SHIPPING"\r\n'
        sample = self.write("order.txtpb", b"\xef\xbb\xbf" + text)
        for _ in ("text", "binary"):
            self.fuzzer("--property=Ships", "--shrink", f"--samples={sample}", "--json=report.json")
            [failure] = self.failures()
            self.assertIn("quantity: 31337", values(failure)["order"])
            sample = failure["document"]
        self.write("bad.txtpb", b"id: 7\nitem {}\n")
        result = self.fuzzer("--property=Ships", "--check=1", "--samples=bad.txtpb", code=2)
        self.assertRegex(result.err, 'bad.txtpb is not used: .*line 2: .*"item"')

    def test_a_keyword_in_utf8_is_solved(self):
        self.fuzzer("--property=Greets", "-runs=5000", code=77)


if __name__ == "__main__":
    unittest.main()
