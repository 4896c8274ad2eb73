"""Python's email package reads back what is written."""

import email
import email.policy
import random
import unittest

from command import CommandTest

COMMON = [" ", " ", "word ", "a", "\t", "=?", "?=", "_", '"', "\\", "(", "=?utf-8?Q?x?="]
PIECES = {
    "utf-8": ["é", "Köln ", "жук ", "予定", "😀", "e\u0301", "🇸🇪", "👩\u200d👩\u200d👧", "\u00a0"],
    "iso-8859-1": ["é", "Größe "],
    "iso-8859-16": ["ș", "științe "],
    "koi8-r": ["ё", "жук "],
    "cp850": ["é", "Größe "],
    "iso-2022-jp": ["予定", "会議 ", "¥"],
    "shift_jis": ["予定表", "ｱ"],
    "euc-jp": ["予定表", "ｱ", "丂"],
    "gb2312": ["会议"],
    "gb18030": ["會議", "😀", "é"],
    "hz-gb-2312": ["会议", "~"],
    "big5": ["功能"],
    "euc-kr": ["회의 "],
    "iso-2022-kr": ["회의 ", "안내"],
}


class Python(CommandTest):
    def test_it_reads_our_subjects(self):
        chance = random.Random(2047)
        for charset, pieces in PIECES.items():
            for encoding in ("auto", "b", "q"):
                mixes = [chance.sample(COMMON, 3) + pieces for _ in range(40)]
                texts = ["".join(chance.choices(mix, k=chance.randrange(1, 60))) for mix in mixes]
                options = ["--field", "Subject", "--charset", charset, "--encoding", encoding, "--crlf", "-z"]
                fields = self.output("encode", *options, input="\0".join(texts)).split("\0")[:-1]
                self.assertEqual(len(fields), len(texts))
                for text, field in zip(texts, fields):
                    subject = email.message_from_string(field + "\r\n\r\n", policy=email.policy.default)["Subject"]
                    self.assertEqual((str(subject), subject.defects), (text, ()), field)


unittest.main()
