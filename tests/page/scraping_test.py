"""The options of enc-word select that make records, and its hints. tests/cli/cases has more."""

import csv
import io
import tempfile
import unittest
from pathlib import Path

from command import CommandTest, run

SHOP = "<ul><li class=ad><a href=/0>Buy</a><li><a href=/1>Tea</a> <b>3</b><li><a>Milk, \"whole\"</a></ul>"


class Scraping(CommandTest):
    def select(self, *arguments, input=SHOP, status=0):
        return self.output("select", *arguments, input=input, status=status)

    def refusal(self, *arguments, input=SHOP):
        return self.complaint("select", *arguments, input=input, status=2)

    def test_csv(self):
        self.assertEqual(self.select("--csv", "--field", "name=a", "--field", "link, if any=a@href", "li:not(.ad)"),
                         'name,"link, if any"\r\nTea,/1\r\n"Milk, ""whole""",\r\n')
        self.assertEqual(self.select("--csv", "--field", "price=b", "li"), 'price\r\n""\r\n3\r\n""\r\n')
        self.assertEqual(self.select("--csv", "--field", "x=b", "table", status=1), "x\r\n")

    def test_a_formula_stays_text(self):
        formulas = ["=1+1", "+1", "-1+A1", "-", "@SUM(1)", "\tx", "\rx", " \n=1", "＝1"]
        plain = ["-3.5", "a=1", "a;=1", "two\nlines", "'"]
        page = "".join(f'<p title="{value.replace(chr(13), "&#13;")}">' for value in formulas + plain)
        printed = self.select("--csv", "--field", "@v=@title", "p", input=page)
        cells = [row[0] for row in csv.reader(io.StringIO(printed, newline=""))]
        self.assertEqual(cells, ["'@v"] + ["'" + value for value in formulas] + plain)
        self.assertIn('"a;=1"', printed)

    def test_the_path_is_a_column_of_its_own(self):
        with tempfile.TemporaryDirectory() as folder:
            for name in ("=a", "b\tc"):
                Path(folder, name).write_text("<p>x")
            for option, expected in (("--text", b"=a\tx\nb\\u0009c\tx\n"), ("--csv", b"file,t\r\n'=a,x\r\nb\\u0009c,x\r\n")):
                self.assertEqual(run("select", option, "--field", "t=", "p", "=a", "b\tc", cwd=folder).stdout, expected)

    def test_an_escaped_at_sign_is_the_selectors(self):
        self.assertEqual(self.select("--field", r"a=.x\@y@id", "--field", "b=[id='@\\'']", "p",
                                     input="<p><i class=x@y id=1></i><i id=@'>2"), "1\t2\n")

    def test_removing(self):
        self.assertEqual(self.select("--first", "--text", "--remove", ".ad", "a"), "Tea\n")
        self.assertEqual(self.select("--count", "--remove", "li:first-child", "--remove", "li:first-child", "li"), "2\n")
        self.assertEqual(self.select("--remove", "a", "--field", "a=a", "--field", "all=", "li:has(b)"), "\t3\n")
        self.assertEqual(self.select("--remove", "html", "a", status=1), "")
        self.assertEqual(self.select("--xml", "--remove", "b", "a", input="<a>1<b/>2</a>"), "<a>12</a>\n")

    def test_nul_keeps_line_breaks(self):
        self.assertEqual(self.select("-z", "--attr", "t", "p", input="<p t='a\nb'>"), "a\nb\0")

    def test_options_that_do_not_go_together(self):
        for arguments, message in [("--text --raw-text", "only one of"), ("--attr a --count", "only one of"),
                                   ("--field a= --count", "--field does not"), ("--field a= --attr b", "--field does not"),
                                   ("--csv", "needs a --field"), ("--csv --field a= --json", "--csv does not"),
                                   ("--field a= --field a=b", "more than one"), ("--field =a", "NAME=SELECTOR"),
                                   ("--field a=b@", "NAME=SELECTOR"), ("--field \udce9=a", "UTF-8"),
                                   ("--remove [", "--remove: ")]:
            with self.subTest(message=message):
                self.assertIn(message, self.refusal(*arguments.split(), "a"))

    def test_hints(self):
        for selector, hint in [("[href=/x]", "in quotes"), ("[src=a.png]", "in quotes"), (".md:flex", r".md\:flex"),
                               (".w-1/2", "backslash"), ("p::text", "--text"), ("a::attr(href)", "--attr"),
                               ("dc|title", "--namespace"), ("[xlink:href]", "--namespace")]:
            with self.subTest(selector=selector):
                self.assertIn(hint, self.refusal(selector))
        self.assertIn("--namespace", self.refusal("--xml", "dc:title"))
        self.assertNotIn(";", self.refusal("a:hovr"))

    def test_nested_rows_cannot_multiply_the_search(self):
        self.assertIn("limit", self.refusal("--field", "a=b", "span", input="<span>" * 20_000))

    def test_comments_count_against_the_limit(self):
        self.assertIn("limit", self.refusal("--text", "div", input="<div>" * 8000 + "<!>" * 20_000))


if __name__ == "__main__":
    unittest.main()
