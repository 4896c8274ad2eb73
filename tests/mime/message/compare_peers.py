#!/usr/bin/env python3
"""Compares enc-word with Python's email package and with GMime, on each message in a folder.

    compare_peers.py ENC_WORD FOLDER [-v]

It compares the tree of parts, the decoded bytes of each leaf, the date and the ids. A difference counts as explained only if a
test here shows its cause; docs/messages.md says why each cause is in our favour. The exit status is 1 if any is left unexplained.
"""
import base64
import collections
import copy
import ctypes
import ctypes.util
import datetime
import email
import email.errors
import email.message
import email.utils
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ID_FIELDS = ("message-id", "in-reply-to", "references")
Moment = tuple[int, int]  # seconds since 1970, and the offset in seconds


@dataclass
class Reading:
    """What one program makes of a message. A container's bytes are None."""
    parts: list[tuple[str, bytes | None]] = field(default_factory=list)
    date: Moment | None = None
    ids: dict[str, list[str]] = field(default_factory=dict)


def moment(time: datetime.datetime) -> Moment:
    time = time if time.tzinfo else time.replace(tzinfo=datetime.timezone.utc)
    return int(time.timestamp()), int((time.utcoffset() or datetime.timedelta()).total_seconds())


def raw_field(message: email.message.Message, name: str) -> bytes | None:
    for key, value in message.raw_items():
        if key.lower() == name:
            return value.encode("ascii", "surrogateescape")
    return None


# Ours.

def json_lines(enc_word: str, *arguments: str) -> dict[str, Any]:
    lines = subprocess.run([enc_word, *arguments, "--json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout.splitlines()
    return {line["file"]: line for line in map(json.loads, lines)}


def our_reading(enc_word: str, path: Path, parts: list[Any], fields: list[Any]) -> Reading:
    reading = Reading()
    for part in parts:
        command = [enc_word, "parts", "extract", part["number"], str(path)]
        reading.parts.append((part["type"], subprocess.run(command, capture_output=True, check=True).stdout if "size" in part else None))
    for item in reversed(fields):
        name = item.get("name", "").lower()
        if name == "date":
            reading.date = moment(datetime.datetime.fromisoformat(item["date"])) if "date" in item else None
        elif name in ID_FIELDS:
            reading.ids[name] = item["ids"]
    return reading


# Python's.

def python_parts(part: email.message.Message, is_message: bool) -> Iterator[tuple[email.message.Message, bytes | None]]:
    kind = part.get_content_type()
    if not part.is_multipart():
        yield part, part.get_payload(decode=True)
    elif kind.startswith("message/") and kind not in ("message/rfc822", "message/global"):
        yield part, None  # Python splits these into headers, and does not keep their bytes
    else:
        if not (is_message and kind.startswith("multipart/")):
            yield part, None
        for child in part.get_payload():
            yield from python_parts(child, kind.startswith("message/"))


def python_reading(message: email.message.Message) -> Reading:
    """Python has no reader of lists of ids, so its address parser reads them, as programs have it do."""
    reading = Reading([(part.get_content_type(), body) for part, body in python_parts(message, True)])
    try:
        reading.date = moment(email.utils.parsedate_to_datetime((raw_field(message, "date") or b"").decode("latin-1")))
    except ValueError:
        pass
    for name in ID_FIELDS:
        if (body := raw_field(message, name)) is not None:
            reading.ids[name] = [address for _, address in email.utils.getaddresses([body.decode("latin-1")]) if address]
    return reading


# GMime's.

GMIME = ctypes.CDLL(ctypes.util.find_library("gmime-3.0"))


def call(name: str, *arguments: Any, returns: Any = ctypes.c_void_p) -> Any:
    function = getattr(GMIME, name)
    function.restype = returns
    return function(*(ctypes.c_void_p(argument) if isinstance(argument, int) else argument for argument in arguments))


class ByteArray(ctypes.Structure):
    _fields_ = [("data", ctypes.c_void_p), ("len", ctypes.c_uint)]


def is_a(part: int, kind: str) -> bool:
    return bool(call("g_type_check_instance_is_a", part, call(f"g_mime_{kind}_get_type"), returns=ctypes.c_int))


def gmime_bytes(part: int) -> bytes:
    stream = call("g_mime_stream_mem_new")
    if content := call("g_mime_part_get_content", part):
        call("g_mime_data_wrapper_write_to_stream", content, stream)
    array = ByteArray.from_address(call("g_mime_stream_mem_get_byte_array", stream))
    body = ctypes.string_at(array.data, array.len)
    call("g_object_unref", stream)
    return body


def gmime_parts(part: int, is_message: bool) -> Iterator[tuple[str, bytes | None]]:
    name = call("g_mime_content_type_get_mime_type", call("g_mime_object_get_content_type", part), returns=ctypes.c_char_p)
    kind = name.decode("latin-1").lower()
    if is_a(part, "multipart"):
        if not is_message:
            yield kind, None
        for index in range(call("g_mime_multipart_get_count", part, returns=ctypes.c_int)):
            yield from gmime_parts(call("g_mime_multipart_get_part", part, index), False)
    elif is_a(part, "message_part"):
        yield kind, None
        if inner := call("g_mime_message_part_get_message", part):
            yield from gmime_parts(call("g_mime_message_get_mime_part", inner), True)
    else:
        yield kind, gmime_bytes(part)


def gmime_reading(data: bytes, fields: email.message.Message) -> Reading:
    stream = call("g_mime_stream_mem_new_with_buffer", data, len(data))
    parser = call("g_mime_parser_new_with_stream", stream)
    reading = Reading()
    if message := call("g_mime_parser_construct_message", parser, None):
        reading.parts = list(gmime_parts(call("g_mime_message_get_mime_part", message), True))
        call("g_object_unref", message)
    call("g_object_unref", parser)
    call("g_object_unref", stream)
    if date := call("g_mime_utils_header_decode_date", raw_field(fields, "date") or b""):
        reading.date = (call("g_date_time_to_unix", date, returns=ctypes.c_int64),
                        call("g_date_time_get_utc_offset", date, returns=ctypes.c_int64) // 1000000)
    for name in ID_FIELDS:
        if (body := raw_field(fields, name)) is not None:
            ids = call("g_mime_references_parse", None, body)
            reading.ids[name] = [call("g_mime_references_get_message_id", ids, index, returns=ctypes.c_char_p).decode("latin-1")
                                 for index in range(call("g_mime_references_length", ids, returns=ctypes.c_int))]
    return reading


# The causes of differences. Each function returns one, or None.

def tree_cause(ours: list[str], theirs: list[str], message: email.message.Message) -> str | None:
    if ours == ["text/plain"] and message.get_content_maintype() == "multipart" and not message.is_multipart():
        return "a boundary never appears, and we keep the text"
    if ours == [kind.split()[0] for kind in theirs]:
        return 'the peer takes a parameter without its ";" for part of the type'
    return None


def without_padding(text: bytes) -> bytes:
    return re.sub(rb"[ \t]+(?=\r?\n|\Z)", b"", text)


def quoted_printable_cause(ours: bytes, theirs: bytes, source: bytes) -> str | None:
    """RFC 2045 section 6.7, as two substitutions, must give our bytes."""
    expected = re.sub(rb"=(?:([0-9A-Fa-f]{2})|\r?\n|\Z)", lambda found: bytes.fromhex((found[1] or b"").decode()), without_padding(source))
    if ours != expected:
        return None
    if without_padding(ours) == without_padding(theirs):
        return "the peer keeps blanks at the ends of quoted-printable lines"
    return 'after a stray "=" the peer misses an escape or a soft break' if b"==" in source else None


def base64_cause(ours: bytes, theirs: bytes, source: bytes) -> str | None:
    """Our bytes must encode to the start of the source, up to its padding, a line of dashes or its end."""
    digits = re.sub(rb"[^A-Za-z0-9+/]", b"", re.split(rb"=|\n--", source)[0])
    if len(ours) != len(digits) * 3 // 4 or not digits.startswith(base64.b64encode(ours).rstrip(b"=")[:-1]):
        return None
    if theirs.startswith(ours) and b"\n--" in source:
        return "the peer decodes a list's footer as base64"
    if ours.startswith(theirs):
        return "the peer drops the last bytes of base64 that lacks its padding"
    return "the peer leaves broken base64 undecoded" if b"".join(theirs.split()) == b"".join(source.split()) else None


def bytes_cause(ours: bytes, theirs: bytes | None, part: email.message.Message, message: email.message.Message) -> str | None:
    if theirs is None:
        return "the peer does not keep the bytes of a report"
    is_unclosed = any(isinstance(defect, email.errors.CloseBoundaryNotFoundDefect) for each in message.walk() for defect in each.defects)
    if is_unclosed and ours in (theirs + b"\n", theirs + b"\r\n"):
        return "the peer drops the last line end of an unclosed multipart"
    encoding = str(part["content-transfer-encoding"]).strip().lower()
    part = copy.deepcopy(part)
    del part["content-transfer-encoding"]  # so that Python gives the body as it was sent
    if encoding == "quoted-printable":
        return quoted_printable_cause(ours, theirs, part.get_payload(decode=True))
    return base64_cause(ours, theirs, part.get_payload(decode=True)) if encoding == "base64" else None


def date_cause(ours: Moment | None, theirs: Moment | None, body: str) -> str | None:
    if ours is None:
        return "the peer takes 0102 for a year in antiquity" if re.search(r" 0\d{3} \d+:", body) else None
    if theirs is None:
        return "the peer cannot read a date with its year first" if re.match(r"\d{4}\W", body) else None
    our_clock, their_clock = sum(ours), sum(theirs)
    if re.search(r"\b[AP]M\b", body) and abs(our_clock - their_clock) in (0, 12 * 3600):
        return "the peer ignores AM and PM, or the zone after them"
    if our_clock == their_clock and (found := re.search(r"GMT([+-]\d\d?)$", body)) and ours[1] == int(found[1]) * 3600:
        return "the peer ignores the number in GMT+1"
    if our_clock == their_clock and re.search(r":\d\d \d+$", body):
        return "the peer guesses the sign of an offset, which we give as unknown"
    return None


def ids_cause(ours: list[str], theirs: list[str], body: str) -> str | None:
    """Our ids must be exactly what the brackets hold, by a reading that shares no code with ours."""
    text = re.sub(r'(?<!<)"[^"]*"|\([^()]*\)|\s', "", body)
    cut_off = re.findall(r"<([^\s<>]+@[^\s<>]+)\s[^<>]*<", body)
    if ours != (cut_off + re.findall(r"<([^<>]+)>", text) or re.findall(r"^[^\s<>]+@[^\s<>]+$", body.strip())):
        return None
    if "<" not in body and ours:
        return "the peer drops an id without brackets"
    if any(re.search(r'[\s"(:,]|^$|[.@]$|@\.|^[^@]*$|@.*@|\.\.', inside) for inside in re.findall(r"<([^>]*)>", body)):
        return "the peer cuts or drops a malformed id, or keeps its white space"
    if re.sub(r"<[^<>]*>|\s", "", body):
        return "the peer stops at prose, or takes it for ids"
    return None


def differences(ours: Reading, theirs: Reading, message: email.message.Message) -> Iterator[tuple[str, str | None, str]]:
    """Each is what differs, its cause, and the details."""
    our_types, their_types = ([kind for kind, _ in reading.parts] for reading in (ours, theirs))
    if our_types != their_types:
        yield "tree", tree_cause(our_types, their_types, message), f"{our_types} {their_types}"
    else:
        sources = [part for part, _ in python_parts(message, True)]
        for index, ((kind, our_bytes), (_, their_bytes)) in enumerate(zip(ours.parts, theirs.parts)):
            if our_bytes != their_bytes:
                source = sources[index] if len(sources) == len(ours.parts) else message
                yield "bytes", bytes_cause(our_bytes or b"", their_bytes, source, message), f"part {index}, {kind}"
    if ours.date != theirs.date:
        body = (raw_field(message, "date") or b"").decode("latin-1")
        yield "date", date_cause(ours.date, theirs.date, body), f"{body!r} {ours.date} {theirs.date}"
    for name in ID_FIELDS:
        our_ids, their_ids = ours.ids.get(name, []), theirs.ids.get(name, [])
        if our_ids != their_ids:
            body = (raw_field(message, name) or b"").decode("latin-1")
            yield "ids", ids_cause(our_ids, their_ids, body), f"{body!r} {our_ids} {their_ids}"


def main(enc_word: str, folder: str, *flags: str) -> int:
    call("g_mime_init")
    counts: collections.Counter[tuple[str, str, str]] = collections.Counter()
    paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    with tempfile.TemporaryDirectory() as scratch:
        bare_paths = [Path(scratch, str(index)) for index in range(len(paths))]
        for path, bare in zip(paths, bare_paths):  # without a "From " line, no program takes a file for an mbox
            bare.write_bytes(re.sub(rb"\AFrom .*\n", b"", path.read_bytes()))
        trees = json_lines(enc_word, "parts", "list", scratch)
        headers = json_lines(enc_word, "headers", "decode", "--parsed", scratch)
        for path, bare in zip(paths, bare_paths):
            data = bare.read_bytes()
            message = email.message_from_bytes(data)
            ours = our_reading(enc_word, bare, trees[str(bare)]["output"], headers[str(bare)]["output"])
            for peer, theirs in (("Python", python_reading(message)), ("GMime", gmime_reading(data, message))):
                for what, cause, details in differences(ours, theirs, message):
                    counts[peer, what, cause or "UNEXPLAINED"] += 1
                    if not cause or "-v" in flags:
                        print(f"{path}: {peer}, {what}, {cause}: {details}")
    print(f"{len(paths)} messages")
    for (peer, what, cause), count in sorted(counts.items()):
        print(f"{count:6}  {peer:6}  {what:5}  {cause}")
    return 1 if any(cause == "UNEXPLAINED" for _, _, cause in counts) else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
