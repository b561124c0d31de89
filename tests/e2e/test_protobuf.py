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

    def test_a_keyword_in_utf8_is_solved(self):
        self.fuzzer("--property=Greets", "-runs=5000", code=77)


if __name__ == "__main__":
    unittest.main()
