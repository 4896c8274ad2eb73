"""enc-word idna and enc-word punycode."""

import random
import tempfile
import unittest
from pathlib import Path

from command import CommandTest, run


class Idna(CommandTest):
    def test_a_saved_list_gives_the_clean_result(self):
        clean = "xn--mwe-sna.example\nshop.example\n"
        for text in ("möwe.example\nshop.example\n", "\ufeffMo\u0308we.EXAMPLE \r\n\r\n\t shop.example"):
            self.assertEqual(self.output("idna", "to-ascii", input=text), clean)

    def test_a_bad_name_is_located_and_the_rest_go_on(self):
        done = run("idna", "to-ascii", input="a.example\nwww.shop℀.example\nb.example\n")
        self.assertEqual((done.returncode, done.stdout), (1, b"a.example\nb.example\n"))
        self.assertIn("line 2: forbidden character (U+2100) in label 2 at byte 8", done.stderr.decode())

    def test_json_names_the_rule(self):
        good, bad = self.json_lines("idna", "to-unicode", "--json", "xn--mwe-sna", "a.xn--0", status=1)
        self.assertEqual(good, {"output": "möwe"})
        self.assertEqual((bad["error"]["code"], bad["error"]["offset"]), ("P4", 2))

    def test_profiles(self):
        for profile, accepted in (("url", "a..b"), ("lookup", "_a.b"), ("strict", "A.b"), ("register", "a.b")):
            done = run("idna", "to-ascii", "--profile", profile, "a..b", "_a.b", "A.b", "a.b")
            self.assertEqual(done.stdout.decode().split()[0], accepted.lower())
        self.assertEqual(self.output("idna", "to-ascii", "--profile", "register", "A.b", status=1), "")

    def test_dots(self):
        options = ["--allow-leading-dot", "--drop-root-dot"]
        self.assertEqual(self.output("idna", "to-ascii", *options, ".möwe.example."), ".xn--mwe-sna.example\n")

    def test_single_flags(self):
        for option, flag, name, result in (
            ("--with", "transitional", "straße", "strasse"),
            ("--with", "check-hyphens", "-a", None),
            ("--with", "use-std3-rules", "_a", None),
            ("--with", "ignore-invalid-punycode", "xn--0", "xn--0"),
            ("--with", "best-effort", "a..b", "a..b"),
            ("--without", "check-bidi", "1.א", "1.xn--4db"),
            ("--without", "check-joiners", "a\u200db", "xn--ab-m1t"),
            ("--without", "verify-dns-length", "a..b", "a..b"),
            ("--without", "check-forbidden", "a/b", "a/b"),
        ):
            with self.subTest(flag):
                output = self.output("idna", "to-ascii", option, flag, "--", name, status=0 if result else 1)
                self.assertEqual(output, result + "\n" if result else "")

    def test_bad_flags_are_usage_errors(self):
        self.assertIn('unknown flag "bidi"', self.complaint("idna", "to-ascii", "--with", "bidi", status=2))
        both = ["--with", "check-bidi", "--without", "check-bidi"]
        self.assertIn("the same flag", self.complaint("idna", "to-ascii", *both, status=2))

    def test_display_says_why(self):
        name = "xn--mwe-sna.xn--grden-4ve.com"
        self.assertIn("a mix of scripts", self.complaint("idna", "display", name, status=0))
        self.assertEqual(
            self.json_lines("idna", "display", "--json", name),
            [{"output": "möwe.xn--grden-4ve.com", "defects": ["mixed-scripts"]}],
        )

    def test_skeleton(self):
        fake, real, other = self.output("idna", "skeleton", "paypa1.com", "PayPal.com", "paypol.com").split()
        self.assertEqual(fake, real)
        self.assertNotEqual(other, real)

    def test_a_record_that_is_no_name_is_told_apart(self):
        for record, hint in {
            "https://möwe.example/a,b": "a URL",
            "möwe.example/path": "a URL",
            "post@möwe.example": "a mail address",
            '"Desk, East" <post@möwe.example>': "a mail address",
            "0.0.0.0 möwe.example": "a hosts file",
            "::1\tmöwe.example": "a hosts file",
            "1,münchen.example": "a CSV row",
            "1\thttps://möwe.example/": "a CSV row",
            '"möwe.example"': "a CSV row",
            "möwe.example:443": "a port",
        }.items():
            for command in ("to-ascii", "display"):
                self.assertRegex(self.complaint("idna", command, record), f"looks like .*{hint}; pass only")
        for record in ("a..example", "two words", ""):
            self.assertNotIn("looks like", self.complaint("idna", "to-ascii", record))

    def test_output_can_be_pasted_beside_input(self):
        text = "möwe.example\n\n1,münchen.example\n  \nb.example\n"
        self.assertEqual(
            self.output("idna", "to-ascii", "--on-error", "empty", input=text, status=1),
            "xn--mwe-sna.example\n\n\n\nb.example\n",
        )


class Lookalike(CommandTest):
    def protect(self, content):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = Path(folder.name, "ours.txt")
        path.write_bytes(content)
        return ["idna", "lookalike", "--protect", str(path)]

    def test_a_comment_ends_at_any_line_end(self):
        for end in (b"\n", b"\r\n", b"\r"):
            command = self.protect(end.join([b"# ours", b"paypal.example # main", b""]))
            self.assertEqual(self.output(*command, "paypa1.test"), "paypa1.test\tpaypal.example\n")

    def test_a_bad_line_is_located_and_explained(self):
        message = self.complaint(*self.protect(b"# ours\r\n\r\nhttps://a.example/\r\n"), "a.test", status=2)
        self.assertRegex(message, r"(?s)ours\.txt.*3.*looks like a URL")

    def test_utf16_is_named(self):
        self.assertIn("UTF-16", self.complaint(*self.protect("a.example\n".encode("utf-16")), "a.test", status=2))

    def test_a_file_without_names_gets_a_warning(self):
        self.assertIn("nothing is protected", self.complaint(*self.protect(b"# ours\n"), "a.test", status=0))

    def test_the_file_is_required(self):
        self.assertIn("--protect", self.complaint("idna", "lookalike", "a.test", status=2))


class Punycode(CommandTest):
    def test_round_trip_keeps_spaces_case_and_blank_lines(self):
        text = " Möwe \n\n図書館\nplain\n"
        encoded = self.output("punycode", "encode", input=text)
        self.assertEqual(encoded.split("\n"), [line.encode("punycode").decode() for line in text.split("\n")])
        self.assertEqual(self.output("punycode", "decode", input=encoded), text)

    def test_random_texts_agree_with_pythons_codec(self):
        rng = random.Random(3492)
        ranges = [range(0x20, 0x7F), range(0xA0, 0x500), range(0x4E00, 0xA000), range(0x10000, 0x110000)]
        lengths = [*range(130), 600]
        texts = ["".join(chr(rng.choice(rng.choice(ranges[: 2 + n % 3]))) for _ in range(n)) for n in lengths]
        plain = "".join(text + "\n" for text in texts)
        encoded = "".join(text.encode("punycode").decode() + "\n" for text in texts)
        self.assertEqual(self.output("punycode", "encode", input=plain), encoded)
        self.assertEqual(self.output("punycode", "decode", input=encoded), plain)

    def test_faults(self):
        self.assertIn("overflows", self.complaint("punycode", "decode", "99999999999z"))
        self.assertIn("invalid UTF-8", self.complaint("punycode", "encode", input=b"\xff"))
        self.assertIn("64 KiB", self.complaint("punycode", "encode", input="a" * 65537))


unittest.main()
