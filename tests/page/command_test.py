"""enc-word select."""

import gzip
import tempfile
import unittest
from pathlib import Path

from command import CommandTest, run

PAGE = '<!DOCTYPE html><ul><li class=a> One\n <b>two</b>\t</li><li><a HREF="/x?a&amp;b">é</a></ul>'


class Select(CommandTest):
    def select(self, *arguments, input=PAGE, status=0):
        return self.output("select", *arguments, input=input, status=status)

    def refusal(self, *arguments, input=PAGE):
        return self.complaint("select", *arguments, input=input, status=2)

    def file(self, name, text):
        if not hasattr(self, "folder"):
            self.folder = tempfile.TemporaryDirectory()
            self.addCleanup(self.folder.cleanup)
        path = Path(self.folder.name, name)
        path.write_text(text, encoding="utf-8")
        return str(path)

    def test_views(self):
        self.assertEqual(self.select("a, b"), '<b>two</b>\n<a href="/x?a&amp;b">é</a>\n')
        self.assertEqual(self.select("--text", "li, head"), "\nOne two\né\n")
        self.assertEqual(self.select("--attr", "Href", "*"), "/x?a&b\n")
        self.assertEqual(self.select("--count", "li"), "2\n")
        self.assertEqual(self.select("--text", "li:contains(tw) + li"), "é\n")

    def test_a_value_stays_on_its_line(self):
        self.assertEqual(self.select("--attr", "t", "p", input="<p t='a\nb&#13;c'>"), "a b c\n")

    def test_json(self):
        match = {"file": "-", "tag": "a", "attrs": {"href": "/x?a&b"}, "text": "é", "html": '<a href="/x?a&amp;b">é</a>'}
        self.assertEqual(self.json_lines("select", "--json", "a", input=PAGE), [{"output": match}])
        self.assertEqual(self.json_lines("select", "--json", "--count", "li", input=PAGE), [{"output": {"file": "-", "count": 2}}])
        self.assertEqual(self.json_lines("select", "--json", "a:hovr", status=2)[0]["error"]["code"], "unknown-pseudo-class")
        error = self.json_lines("select", "--json", "--xml", "a", input="<a>\n<b></a>", status=2)[0]["error"]
        self.assertEqual((error["code"], error["line"]), ("xml-syntax", 2))

    def test_nothing_matches(self):
        self.assertEqual(self.select("table", status=1), "")
        self.assertEqual(self.select("--count", "p", input="", status=1), "0\n")

    def test_several_files(self):
        a, b = self.file("a.html", "<p>one"), self.file("b.html", "<i>two</i>")
        self.assertEqual(self.select("--text", "p", a), "one\n")
        self.assertEqual(self.select("--text", "p", a, b, "-", input="<p>3"), f"{a}:one\n-:3\n")
        self.assertEqual(self.select("--count", "i", a, b), f"{a}:0\n{b}:1\n")
        self.assertEqual(self.select("--text", "p", a + ".missing", a, status=2), f"{a}:one\n")

    def test_usage(self):
        self.assertIn("needs a selector", self.refusal())
        self.assertIn("^", self.refusal("a >"))
        self.assertIn('cannot judge the pseudo-class ":valid"', self.refusal("input:valid"))
        self.assertIn("only one of", self.refusal("--text", "--count", "a"))
        self.assertIn("unknown charset", self.refusal("--charset", "utf-7", "a"))
        self.assertIn("PREFIX=URI", self.refusal("--namespace", "x", "a"))
        self.assertIn("warning", self.complaint("select", ":is(a, :hovr)", input=PAGE, status=0))

    def test_slips_in_the_operands_are_named(self):
        page = self.file("a.html", PAGE)
        self.assertIn("comes before the files", self.refusal(page, "no-such-tag"))
        self.assertIn("fetches nothing", self.refusal("p", "https://example.org/"))
        self.assertIn("gzip", self.refusal("p", input=gzip.compress(PAGE.encode())))

    def test_a_selector_may_be_named_like_a_file(self):
        folder = Path(self.file("b", PAGE)).parent
        for paths in ([], ["-"], ["b"]):
            self.assertEqual(run("select", "b", *paths, input=PAGE, cwd=folder).stdout, b"<b>two</b>\n")

    def test_charsets(self):
        late = "<!--" + "x" * 2000 + "-->"
        for head, charset in [("", "utf-8"), ("\ufeff<meta charset=koi8-r>", "utf-8"), ("\ufeff", "utf-16-le"),
                              ("\ufeff", "utf-16-be"), ("<meta charset=utf-16>", "utf-8"),
                              ("<meta charset=none><META CHARSET=' KOI8-R'>" + late, "koi8-r"),
                              (late + "<meta charset=windows-1251>", "cp1251"),
                              ("<!--<meta charset=koi8-r>--><meta content='charset=koi8-r'>", "utf-8"),
                              ("<meta http-equiv=content-type content='charset; charset = \"koi8-r\"'>", "koi8-r"),
                              ("<meta http-equiv=Content-Type content='text/html;charset=sjis;'>", "shift_jis")]:
            with self.subTest(head=head[:60], charset=charset):
                self.assertEqual(self.select("--text", "p", input=f"{head}\r\n<p>чай\r\n".encode(charset)), "чай\n")
        self.assertEqual(self.select("--text", "--charset", "latin1", "p", input=b"<meta charset=utf-8><p>\x80"), "€\n")
        self.assertEqual(self.select("--text", "--charset", "latin1", "p", input="\ufeff<p>é"), "é\n")

    def test_wrong_charsets_are_named(self):
        self.assertIn("not valid utf-8", self.complaint("select", "p", input=b"<p>\xe9", status=0))
        self.assertIn("--charset utf-16le", self.refusal("p", input="<p>".encode("utf-16-le")))
        self.assertIn("UTF-32", self.refusal("p", input="<p>".encode("utf-32")))

    def test_xml(self):
        feed = '<!DOCTYPE r [<!ENTITY e "é">]><r xmlns:d="u"><d:T d:k="é">&e;<![CDATA[<]]></d:T><T/></r>'
        self.assertEqual(self.select("--xml", "--count", "t", input=feed, status=1), "0\n")
        [found] = self.json_lines("select", "--xml", "--json", "--namespace", "x=u", "x|T", input=feed)
        self.assertEqual(found["output"], {"file": "-", "tag": "d:T", "attrs": {"d:k": "é"}, "text": "é<",
                                           "html": '<d:T xmlns:d="u" d:k="é">é<![CDATA[<]]></d:T>'})
        declared = "<?xml version='1.0' encoding='ISO-8859-1'?><a>é</a>"
        self.assertEqual(self.select("--xml", "a", input=declared.encode("latin-1")), "<a>é</a>\n")
        self.assertEqual(self.select("--xml", "--charset", "utf-8", "a", input=declared), "<a>é</a>\n")
        self.assertIn("line 2", self.refusal("--xml", "a", input="<a>\n</b>"))
        self.assertIn("empty", self.refusal("--xml", "a", input=""))

    def test_xml_reads_no_other_file(self):
        secret, dtd = self.file("secret", "hidden"), self.file("a.dtd", "<!ENTITY e 'hidden'>")
        self.assertEqual(self.select("--xml", "a", input=f"<!DOCTYPE a SYSTEM '{dtd}'><a/>"), "<a/>\n")
        for doctype in (f"[<!ENTITY e SYSTEM '{secret}'>]", f"SYSTEM '{dtd}'", f"[<!ENTITY % p SYSTEM '{dtd}'>%p;]"):
            done = run("select", "--xml", "a", input=f"<!DOCTYPE a {doctype}><a>&e;</a>")
            self.assertEqual((done.returncode, done.stdout), (2, b""))
            self.assertNotIn(b"hidden", done.stderr)

    def test_the_limit_on_size(self):
        page = "\ufeff<p>".encode() + b" " * (32 * 1024 * 1024 - 6)
        self.assertIn("32 MiB", self.refusal("p", input=page + b" "))
        self.assertIn("line 1", self.refusal("--xml", "p", input=page))

    def test_nested_matches_cannot_multiply_the_output(self):
        page = "<i>" * 1500 + "<!--" + "x" * 100_000 + "-->"
        self.assertIn("limit on output", self.refusal("i", input=page))
        self.assertEqual(self.select("--count", "i", input=page), "1500\n")


if __name__ == "__main__":
    unittest.main()
