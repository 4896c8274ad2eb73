"""enc-word css ..."""

import unittest

from command import CommandTest, run


class CssCommands(CommandTest):
    def test_rules_are_listed_one_to_a_line(self):
        css = "\ufeff@layer;h1,\r\n  h2{COLOR:red!important;--A:;*zoom:1;b{content:'\x1b'}}"
        self.assertEqual(self.output("css", "rules", input=css).splitlines(), [
            "@layer", "h1, h2", "  color: red !important", "  --A:", "  b", "    content: '\\u001B'"])

    def test_each_warning_has_its_line(self):
        done = run("css", "scope", "--prefix=#m", input="a{}\r\nb:open,\r\n:is(c,!){\r\n  d:url(e)}")
        self.assertEqual((done.returncode, done.stdout), (0, b'#m :is(c){d:url("data:,");}\n'))
        self.assertEqual(done.stderr.decode().splitlines()[::3], [
            'enc-word: line 3: warning: leaving out the invalid selector "!" at byte 6',
            'enc-word: line 2: warning: leaving out what reaches beyond the scope: "b:open" at byte 0',
            'enc-word: line 4: warning: leaving out the URL "url(e)" at byte 4'])

    def test_another_charset_gets_one_warning(self):
        for command in (["rules"], ["scope", "--prefix=#m"]):
            said = self.complaint("css", *command, input="a{}\nb{c:'Grüße'}".encode("cp1252"), status=0)
            self.assertRegex(said, r"^enc-word: line 2: warning: .*UTF-8.*iconv")
            self.assertEqual(said.count("warning"), 1)

    def test_slips_in_the_options_are_named(self):
        self.assertIn("--declarations", self.complaint("css", "scope", "--prefix=#m", input="color: red", status=0))
        self.assertNotIn("--declarations", self.complaint("css", "scope", "--prefix=#m", input="a{} b", status=0))
        self.assertIn("as in --prefix '#mail'", self.complaint("css", "scope", status=2))

    def test_json_names_the_defect(self):
        self.assertEqual(self.json_lines("css", "scope", "--prefix=#m", "--json", input="@page{}"), [{"output": "", "defects": ["left-out"]}])

    def test_a_long_result_is_whole(self):
        self.assertEqual(self.output("css", "scope", "--prefix=#m", input="a{b:c}" * 20000), "#m a{b:c;}\n" * 20000)

    def test_a_sheet_that_cannot_be_read_is_refused(self):
        for command in (["rules"], ["scope", "--prefix=#m"]):
            for charset in ("utf-16", "utf-16-le", "utf-16-be", "utf-32"):
                self.assertIn("UTF-16", self.complaint("css", *command, input="a{}".encode(charset), status=2))
            self.assertIn("16 MiB", self.complaint("css", *command, input=" " * (16 * 1024 * 1024 + 1)))
            self.assertIn("missing.css", self.complaint("css", *command, "missing.css", status=2))
            self.assertIn("one style sheet", self.complaint("css", *command, "a", "b", status=2))
            [line] = self.json_lines("css", *command, "--json", input="\n" + "a{" * 257, status=1)
            self.assertEqual((line["error"]["code"], line["error"]["line"]), ("sheet-too-deep", 2))


unittest.main()
