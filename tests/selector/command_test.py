"""enc-word selector ..."""

import unittest

from command import CommandTest, run


class SelectorCommands(CommandTest):
    def test_lines_as_people_save_them(self):
        text = "\ufeffa>b\r\n\r\n  \n A:HOVER \r\n.c"
        self.assertEqual(self.output("selector", "normalize", input=text), "a > b\nA:hover\n.c\n")

    def test_a_bad_line_is_shown_and_the_rest_go_on(self):
        done = run("selector", "normalize", input="a\nb:hovr\nc\n")
        self.assertEqual((done.returncode, done.stdout), (1, b"a\nc\n"))
        self.assertEqual(done.stderr.decode(), 'enc-word: line 2: unknown pseudo-class ":hovr" at byte 1\n  b:hovr\n   ^^^^^\n')

    def test_every_command_refuses_bad_utf8(self):
        for command in ("tokens", "parse", "normalize", "specificity", "escape", "scope --prefix=a", "resolve --parent=a"):
            self.assertIn("invalid UTF-8", self.complaint("selector", *command.split(), input=b"a\xff"))
            [line] = self.json_lines("selector", *command.split(), "--json", input=b"a\xff", status=1)
            self.assertEqual(line["error"]["code"], "invalid-utf8")

    def test_parsing_options(self):
        self.assertEqual(self.output("selector", "normalize", "--nested", "--lenient", ">:deep(a)"), "& > :deep(a)\n")
        self.assertEqual(self.output("selector", "normalize", "--namespace=s=urn:s", "--namespace==urn:s", "s|a, *|b"), "a, *|b\n")
        self.assertIn("PREFIX=URI", self.complaint("selector", "normalize", "--namespace=s", "a", status=2))
        self.assertIn("limit", self.complaint("selector", "normalize", *["--namespace=s=u"] * 257, "a", status=2))

    def test_forgiven_members_are_reported(self):
        self.assertIn('warning: ignoring the invalid selector "!"', self.complaint("selector", "normalize", ":is(!)", status=0))
        self.assertEqual(self.json_lines("selector", "normalize", "--json", ":is(!"), [{"output": ":is(!)", "defects": ["forgiven", "unclosed"]}])

    def test_tokens_as_json(self):
        [line] = self.json_lines("selector", "tokens", "--json", "#1''-2\\70x 1e999%")
        self.assertEqual(line["output"], [
            {"type": "hash", "raw": "#1", "value": "1", "flag": "unrestricted"},
            {"type": "string", "raw": "''", "value": ""},
            {"type": "dimension", "raw": "-2\\70x", "value": -2, "sign": "-", "flag": "integer", "unit": "px"},
            {"type": "whitespace", "raw": " "},
            {"type": "percentage", "raw": "1e999%", "value": 1.7976931348623157e308}])

    def test_the_tree_for_a_person(self):
        self.assertEqual(self.output("selector", "parse", "[a^='\\1b' i]||:nth-child(odd), :is(!)").splitlines(), [
            "0-37      list",
            "0-29      ├ complex",
            "0-12      │ ├ compound",
            '0-12      │ │ └ attribute "a" "^=" (ignores-case)',
            '4-9       │ │   └ string "\\u001B"',
            '12-14     │ ├ combinator "||"',
            "14-29     │ └ compound",
            '14-29     │   └ pseudo-class "nth-child" (function)',
            "25-28     │     └ nth 2n+1",
            "31-37     └ complex",
            "31-37       └ compound",
            '31-37         └ pseudo-class "is" (function)',
            '35-36           └ forgiven "!"'])

    def test_the_tree_as_json(self):
        [line] = self.json_lines("selector", "parse", "--json", "[a=b]:nth-child(2n)")
        [compound] = line["output"]["children"][0]["children"]
        self.assertEqual(compound["children"], [
            {"kind": "attribute", "span": [0, 5], "name": "a", "operator": "=", "children": [{"kind": "ident", "span": [3, 4], "value": "b"}]},
            {"kind": "pseudo-class", "span": [5, 19], "name": "nth-child", "flags": ["function"],
             "children": [{"kind": "nth", "span": [16, 18], "a": 2, "b": 0}]}])

    def test_deep_combinators_are_drawn_as_written(self):
        self.assertRegex(self.output("selector", "parse", "--lenient", "a>>>b/DEEP/c"), r'(?s)">>>" \(unknown\).*"/deep/"')

    def test_the_deepest_tree_is_drawn(self):
        self.assertEqual(len(self.output("selector", "parse", ":not(" * 256 + "*|a").splitlines()), 3 * 257 + 2)

    def test_specificity(self):
        self.assertEqual(self.output("selector", "specificity", "#a, " + ".b" * 12), "1,0,0 0,12,0\n")
        self.assertEqual(self.json_lines("selector", "specificity", "--json", "#a, b"), [{"output": [[1, 0, 0], [0, 0, 1]]}])

    def test_scope_reports_each_member_that_it_leaves_out(self):
        text = "body+a, b:is(c,!), :lang(c)"
        self.assertEqual(self.json_lines("selector", "scope", "--prefix=#m", "--json", text),
                         [{"output": "#m b:is(c)", "defects": ["forgiven", "left-out"]}])
        done = run("selector", "scope", "--prefix=#m", text)
        self.assertEqual((done.returncode, done.stdout), (0, b"#m b:is(c)\n"))
        self.assertRegex(done.stderr.decode(), r'(?s)"body\+a" at byte 0.*":lang\(c\)" at byte 19')

    def test_scope_prints_nothing_when_no_member_remains(self):
        self.assertEqual(self.output("selector", "scope", "--prefix=#m", "body ~ a", "b", status=1), "#m b\n")

    def test_a_bad_prefix_or_parent_is_a_usage_error(self):
        self.assertIn("--prefix is required", self.complaint("selector", "scope", "a", status=2))
        self.assertIn("--parent: expected a selector", self.complaint("selector", "resolve", "--parent=a >", "a", status=2))
        self.assertIn("pseudo-element", self.complaint("selector", "scope", "--prefix=::after", "a", status=2))

    def test_resolve_reads_nested_rules(self):
        self.assertEqual(self.output("selector", "resolve", "--parent=a", "b", "> c", "d &"), ":is(a) b\n:is(a) > c\nd :is(a)\n")


unittest.main()
