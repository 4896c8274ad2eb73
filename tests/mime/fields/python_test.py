"""Python's email package reads back the addresses, parameters and drafts that are written."""

import email
import email.header
import email.policy
import random
import re
import unittest

from command import CommandTest, public_data

WORDS = ["Desk", "Büro", "склад", "見積書", "👩‍👩‍👧"]
PIECES = [*WORDS, " Nord", " x", "%41", *",.\"\\()<>@;:'*_="]


def texts(seed, most):
    chance = random.Random(seed)
    return [chance.choice(WORDS) + "".join(chance.choices(PIECES, k=chance.randrange(most))) for _ in range(500)]


def quoted(text):
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def read(field):
    return email.message_from_string(field + "\n\n", policy=email.policy.default)


def first_name(field):
    """The name before the address "a@..." that a To field starts with."""
    if not re.search(r"\?=\s+=\?", field):
        return read(field)["To"].addresses[0].display_name
    # The newer parser keeps the space between two words of a name, against RFC 2047 section 6.2.
    phrase = field[len("To: "):field.index("<a@")].replace("\n", "")
    return str(email.header.make_header(email.header.decode_header(phrase))).strip()


class ReadBack(CommandTest):
    def written(self, kind, field, typed, *options):
        return self.output(kind, "encode", "-z", "--field", field, *options, input="\0".join(typed)).split("\0")[:-1]

    def test_addresses(self):
        names = texts(1, 12)
        typed = [f"{quoted(name)} <a@bücher.example>, Büro: b@example.org;" for name in names]
        for name, field in zip(names, self.written("address", "To", typed), strict=True):
            to = read(field)["To"]
            self.assertEqual([one.addr_spec for one in to.addresses], ["a@xn--bcher-kva.example", "b@example.org"])
            self.assertEqual((to.groups[1].display_name, to.defects), ("Büro", ()))
            self.assertEqual(first_name(field), name, field)

    def test_every_corpus_line_as_a_subject_and_as_a_name(self):
        for corpus in "ascii", "latin", "nonlatin":
            lines = public_data(f"mime/corpus/encode-{corpus}.txt").read_text("utf-8").split("\n")[:-1]
            subjects = self.output("encode", "-z", "--field", "Subject", input="\0".join(lines)).split("\0")[:-1]
            names = self.written("address", "To", [f"{quoted(line)} <a@example.org>" for line in lines])
            for line, subject, name in zip(lines, subjects, names, strict=True):
                self.assertEqual(str(read(subject)["Subject"]), line, subject)
                self.assertEqual(first_name(name), line, name)

    def test_parameters(self):
        for charset, values in ("utf-8", texts(2, 60)), ("iso-2022-jp", ["見積書a" * n for n in range(1, 30)]), ("utf-8", ['a "b" \\c' * n for n in range(1, 30)]):
            typed = [f"attachment; filename={quoted(value)}; size=1" for value in values]
            for value, field in zip(values, self.written("params", "Content-Disposition", typed, "--charset", charset), strict=True):
                disposition = read(field)["Content-Disposition"]
                self.assertEqual((dict(disposition.params), disposition.defects), ({"filename": value, "size": "1"}, ()), field)

    def test_a_draft(self):
        message = read(self.output("headers", "encode", input="To: Büro, Nord <info@bücher.example>\nSubject: Grüße aus Köln\n"
                                                              "Content-Disposition: attachment; filename=Résumé 2.pdf"))
        self.assertEqual(message["To"].addresses[0].display_name, "Büro, Nord")
        self.assertEqual((message["Subject"], message.get_filename()), ("Grüße aus Köln", "Résumé 2.pdf"))


if __name__ == "__main__":
    unittest.main()
