"""What `headers decode` prints of each message."""

import unittest

from command import CommandTest, run

MESSAGE = (b"From: =?utf-8?Q?B=C3=BCro=2C_Nord?=\n <info@example.org>\nSubject: =?iso-8859-1?Q?Caf=E9?=\n"
           b"Message-ID: <=?utf-8?Q?a?=@example.org>\nContent-Type: a/b; name*=utf-8''%C3%A9\n\nSubject: the body\n")
DECODED = ('From: "Büro, Nord" <info@example.org>\nSubject: Café\n'
           'Message-ID: <=?utf-8?Q?a?=@example.org>\nContent-Type: a/b; name="é"\n')
POSTMARK = b"From info@example.org Sat Jan  2 07:45:28 2027\n"


class Decoding(CommandTest):
    def subjects(self, *arguments, **options):
        lines = self.json_lines("headers", "decode", "--json", "--field", "subject", *arguments, **options)
        return [line["error"]["code"] if "error" in line else line["output"][0]["value"] for line in lines]

    def test_a_message_as_people_save_it(self):
        header = MESSAGE.split(b"\n\n")[0]
        for saved in (MESSAGE, MESSAGE.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + MESSAGE, header, header + b"\n",
                      b"\n\r\n" + MESSAGE, POSTMARK + MESSAGE, MESSAGE + POSTMARK + MESSAGE):
            self.assertEqual(self.output("headers", "decode", input=saved), DECODED)
        self.assertIn("CR alone", self.complaint("headers", "decode", input=MESSAGE.replace(b"\n", b"\r")))
        self.assertIn("UTF-16", self.complaint("headers", "decode", input=MESSAGE.decode().encode("utf-16"), status=2))
        self.assertEqual(self.output("headers", "decode"), "")

    def test_fields_are_chosen_in_any_case(self):
        mbox = POSTMARK + MESSAGE + POSTMARK + b"A: b\n\n" + POSTMARK + b"subject: two\n"
        self.assertEqual(self.output("headers", "decode", "--field", "SUBJECT:", "--field", "from", input=mbox),
                         'From: "Büro, Nord" <info@example.org>\nSubject: Café\n\nsubject: two\n')

    def test_raw_text_is_read_in_the_charset_of_its_message(self):
        mbox = b"".join(POSTMARK + b"Subject: \xc1\nContent-Type: a/b" + label + b"\n\n" for label in (b"; charset=koi8-r", b"; charset=utf-8", b""))
        self.assertEqual(self.subjects(input=mbox), ["а", "\ufffd", "\ufffd"])
        self.assertEqual(self.subjects("--fallback-charset", "latin1", input=mbox), ["а", "Á", "Á"])

    def test_a_broken_message_is_reported_and_the_rest_go_on(self):
        mbox = b"".join(POSTMARK + header + b"\n" for header in [b"Subject: kept\nstray\n", b"Subject: last\n"])
        self.assertEqual(self.subjects(input=mbox, status=1), ["kept", "last"])
        self.assertEqual(self.subjects("--strict", input=mbox, status=1), ["not-a-field", "last"])
        self.assertIn("standard input: message 1, line 3: expected", self.complaint("headers", "decode", input=mbox))
        self.assertEqual(self.subjects(input=b"no field\n", status=1), ["not-a-field"])

    def test_strict_reading_prints_nothing_of_a_message_with_a_defect(self):
        mbox = POSTMARK + b"A: b\n" * 30000 + b"Subject: \1\n\n" + POSTMARK + b"Subject: last\n"
        self.assertEqual(self.output("headers", "decode", "--strict", input=mbox, status=1), "Subject: last\n")

    def test_a_field_that_cannot_be_read_costs_no_other(self):
        message = b"A: b\nSubject: " + b"a" * (16 * 1024 * 1024 + 1) + b"\nC: d\n"
        done = run("headers", "decode", input=message)
        self.assertEqual((done.returncode, done.stdout), (1, b"A: b\nC: d\n"))
        self.assertRegex(done.stderr, b"message 1, line 2: .*16 MiB")
        fields = self.json_lines("headers", "decode", "--json", input=message, status=1)[0]["output"]
        self.assertEqual([field.get("value") or field["error"]["code"] for field in fields], ["b", "body-too-long", "d"])

    def test_a_header_of_64_mib_is_the_most(self):
        start = b"Subject: first\nA: "
        for over, first in (0, "first"), (1, "header-too-long"):
            header = start + b"a" * (64 * 1024 * 1024 - len(start) - 1 + over) + b"\n\n"
            self.assertEqual(self.subjects(input=POSTMARK + header + POSTMARK + b"Subject: next\n", status=over), [first, "next"])
            self.assertEqual(self.subjects(input=header, status=over), [first])

    def test_a_header_of_100000_fields_is_the_most(self):
        for over, first in (0, "first"), (1, "too-many-fields"):
            mbox = POSTMARK + b"Subject: first\n" + b"A:\n" * (99999 + over) + POSTMARK + b"Subject: next\n"
            self.assertEqual(self.subjects(input=mbox, status=over), [first, "next"])

    def test_a_warning_names_its_message_and_line(self):
        mbox = POSTMARK + b"A: b\n\n" + POSTMARK + b"A: \xfc\nB: =?utf-8?B?w6k?=\nC:\n \xfc\n"
        self.assertRegex(self.complaint("headers", "decode", input=mbox, status=0),
                         r"\Aenc-word: standard input: message 2, line 2: warning: .*--fallback-charset.*\n.*\n.*\n"
                         r"enc-word: standard input: message 2, line 5: warning: .*\n.*\n.*\n\Z")
        self.assertEqual(self.complaint("headers", "decode", "--json", input=mbox, status=0), "")

    def test_parsed_fields_are_read_in_the_charset_of_their_message(self):
        message = b"To: \xc1 <a@b>\nDate: 2 Jan 2027 07:45 +0100\nIn-Reply-To: <1@b>\nContent-Type: a/b; charset=koi8-r\nA: <2@b>\n"
        to, date, ids, kind, other = self.json_lines("headers", "decode", "--parsed", input=message)[0]["output"]
        self.assertEqual((to["addresses"][0]["name"], date["date"], ids["ids"]), ("а", "2027-01-02T07:45:00+01:00", ["1@b"]))
        self.assertEqual((kind["params"], other), ({"value": "a/b", "params": {"charset": "koi8-r"}}, {"name": "A", "value": "<2@b>"}))

    def test_a_date_that_cannot_be_parsed_keeps_its_text(self):
        date, to = self.json_lines("headers", "decode", "--parsed", input=b"Date: soon\nTo: a@b\n", status=1)[0]["output"]
        self.assertEqual((date["value"], date["error"]["line"], to["addresses"][0]["address"]), ("soon", 1, "a@b"))


unittest.main()
