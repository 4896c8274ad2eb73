#include "cli/mail/mailfile.h"

#include "cli/io/output.h"
#include "cli/io/progress.h"
#include "cli/mail/maildir.h"

#include <encword/mime/header.h>

#include <string.h>
#include <unistd.h>

enum {
    MAX_HEADER = 64 * 1024 * 1024,
    BODY_SAMPLE = 1024 * 1024, /* comes with a header that is not ASCII, to show its charset */
    FIRST_LINE = 512           /* this much of a file's first line tells its format */
};

static size_t limit_of(const cli_mail_reader *reader)
{
    return reader->extent == CLI_HEADER_ONLY ? MAX_HEADER : EW_MBOX_MAX_SIZE;
}

static cli_exit refuse_as_too_large(const cli_mail_reader *reader, const cli_message *message)
{
    if (reader->extent == CLI_HEADER_ONLY)
        return cli_refuse_message(message, &CLI_ERROR(EW_ERR_LIMIT, "header-too-long",
                                                      "the header is over the limit of 64 MiB"));
    return cli_refuse_message(message, &CLI_ERROR(EW_ERR_LIMIT, "message-too-long",
                                                  "the message is over the limit of 2 GiB"));
}

/* A text without any LF but a last one, whose lines end in CR, would pass for one field. */
static bool ends_lines_with_cr(ew_str text)
{
    const char *const feed = memchr(text.data, '\n', text.len);
    return text.len > 2 && (!feed || feed == text.data + text.len - 1) &&
           memchr(text.data, '\r', text.len - 2);
}

static void give(cli_mail_reader *reader, const ew_mbox_message *found)
{
    cli_line_mark last_line = {0};
    const cli_message message = {reader->path,     ++reader->number, found->bytes,
                                 found->separator, &last_line,       found->has_next};
    if (found->has_unchecked_length) {
        cli_complain("%s: message %zu: warning: its Content-Length is ignored, since it ends too "
                     "far ahead to be checked in a pipe; give the mbox as a file",
                     cli_input_name(reader->path), reader->number);
    }
    if (found->is_too_large) {
        cli_worsen(reader, refuse_as_too_large(reader, &message));
    } else if (ends_lines_with_cr(found->bytes)) {
        const ew_error error = CLI_ERROR(EW_ERR_SYNTAX, "cr-line-ends",
                                         "lines end in CR alone; save the file with LF or CRLF");
        cli_worsen(reader, cli_refuse_message(&message, &error));
    } else {
        cli_worsen(reader, reader->visit(&message));
    }
    cli_progress(++reader->total, "messages");
}

static bool starts_with(ew_str text, const char *prefix)
{
    return text.len >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

static bool starts_with_field(ew_str text)
{
    size_t at = 0;
    ew_field field;
    return ew_header_next(text.data, text.len, &at, &field) && field.name.len > 0 &&
           field.raw.data == text.data;
}

static void give_from_mbox(const ew_mbox_message *found, void *user)
{
    cli_mail_reader *const reader = user;
    if (found->separator.len == 0 && starts_with(found->bytes, "From ") &&
        !starts_with_field(found->bytes)) {
        cli_complain("%s: warning: read as one message, since its first line is no mbox separator, "
                     "which has a sender, a date and a field after it",
                     cli_input_name(reader->path));
    }
    give(reader, found);
}

static size_t read_mbox_at(uint64_t offset, char *to, size_t len, void *user)
{
    const cli_mail_reader *const reader = user;
    const ssize_t got = pread(reader->input.fd, to, len, reader->mbox_start + (off_t)offset);
    return got > 0 ? (size_t)got : 0;
}

static void read_mbox(cli_mail_reader *reader)
{
    cli_input *const in = &reader->input;
    reader->mbox_start = cli_input_offset(in);
    const ew_mbox_options options = {.flags = EW_MBOX_UNQUOTE,
                                     .headers_only = reader->extent == CLI_HEADER_ONLY,
                                     .max_size = limit_of(reader),
                                     .body_sample = BODY_SAMPLE,
                                     .read_at = reader->mbox_start >= 0 ? read_mbox_at : NULL};
    ew_mbox *mbox;
    cli_must(ew_mbox_new(&options, give_from_mbox, reader, &mbox, NULL));
    do {
        cli_must(ew_mbox_feed(mbox, in->next, cli_input_len(in), NULL));
        in->next = in->end;
    } while (cli_input_fill(in));
    if (!in->failed)
        cli_must(ew_mbox_finish(mbox, NULL));
    ew_mbox_free(mbox);
}

/* The place of the first empty line after `from`, or the length of the text. */
static size_t find_empty_line(ew_str text, size_t from)
{
    for (size_t at = from;;) {
        const char *const feed = memchr(text.data + at, '\n', text.len - at);
        if (!feed)
            return text.len;
        at = (size_t)(feed + 1 - text.data);
        const ew_str line = {feed + 1, text.len - at};
        if (starts_with(line, "\n") || starts_with(line, "\r\n"))
            return at;
    }
}

/* Reads as much as the command wants of a message that is all of the input, or its first `len`
 * bytes. It stops somewhere past the limit. */
static ew_str read_wanted(cli_mail_reader *reader, size_t len)
{
    cli_input *const in = &reader->input;
    for (size_t searched = 0;;) {
        const ew_str text = {in->next, cli_input_len(in) < len ? cli_input_len(in) : len};
        const size_t end =
            reader->extent == CLI_HEADER_ONLY ? find_empty_line(text, searched) : text.len;
        if (end < text.len || end == len || end > limit_of(reader) + 1)
            return (ew_str){in->next, end};
        searched = end > 2 ? end - 2 : 0;
        if (!cli_input_fill(in))
            return (ew_str){in->next, end};
    }
}

static bool is_ascii(ew_str text)
{
    uint64_t all = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= text.len; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        all |= word;
    }
    for (; at < text.len; at++)
        all |= (unsigned char)text.data[at];
    return (all & 0x8080808080808080) == 0;
}

/* The header with the start of its body, as ew_mbox_options.body_sample gives it in an mbox. */
static ew_str with_body_sample(cli_input *in, size_t header_len, size_t message_len)
{
    const size_t len = header_len + strlen("\r\n") + BODY_SAMPLE;
    const size_t wanted = len < message_len ? len : message_len;
    const bool has_all = cli_input_want(in, wanted);
    return (ew_str){in->next, has_all ? wanted : cli_input_len(in)};
}

/* `len` is SIZE_MAX if the message goes on to the end of the input. */
static void read_one_message(cli_mail_reader *reader, size_t len)
{
    ew_mbox_message found = {.bytes = {"", 0}};
    found.is_too_large = reader->extent == CLI_WHOLE_MESSAGE && len > EW_MBOX_MAX_SIZE &&
                         cli_input_has_more_than(&reader->input, EW_MBOX_MAX_SIZE);
    if (!found.is_too_large) {
        const ew_str text = read_wanted(reader, len);
        found.is_too_large = text.len > limit_of(reader);
        found.bytes = found.is_too_large ? found.bytes : text;
    }
    if (reader->extent == CLI_HEADER_ONLY && !is_ascii(found.bytes))
        found.bytes = with_body_sample(&reader->input, found.bytes.len, len);
    if (!reader->input.failed)
        give(reader, &found);
}

/* Apple Mail's .emlx is a line with a count of bytes, the message, and a property list. If the
 * input is one, this consumes that line and returns the count. Otherwise it returns SIZE_MAX. */
static size_t take_emlx_count(cli_input *in)
{
    enum { MOST_DIGITS = 10 };
    const char *at = in->next;
    uint64_t count = 0;
    for (; at < in->end && at < in->next + MOST_DIGITS && *at >= '0' && *at <= '9'; at++)
        count = count * 10 + (unsigned)(*at - '0');
    while (at < in->end && (*at == ' ' || *at == '\r'))
        at++;
    if (count == 0 || count > EW_MBOX_MAX_SIZE || at == in->end || *at != '\n')
        return SIZE_MAX;
    const size_t line_len = (size_t)(at + 1 - in->next);
    char list[16] = "";
    cli_input_peek(in, line_len + (size_t)count, list, sizeof list - 1);
    if (!strstr(list, "<?xml") && !strstr(list, "<plist"))
        return SIZE_MAX;
    in->next += line_len;
    return (size_t)count;
}

/* What to say of a format that is not read, if the text starts as one does; otherwise NULL. */
static const char *refusal_for(ew_str text)
{
    if (starts_with(text, "\x1F\x8B"))
        return "the file is compressed with gzip; pipe it through gunzip";
    if (starts_with(text, "\xD0\xCF\x11\xE0"))
        return "the file is an Outlook .msg; save the message as .eml";
    if (starts_with(text, "\1\1\1\1\n") || starts_with(text, "\1\1\1\1\r\n"))
        return "the file is an MMDF mailbox; convert it to an mbox";
    return NULL;
}

/* Reads the line at `at`, or enough of it to tell what it is. It waits for no more than that. */
static void want_line(cli_input *in, size_t at)
{
    while (cli_input_len(in) - at < FIRST_LINE &&
           !memchr(in->next + at, '\n', cli_input_len(in) - at) && cli_input_fill(in))
        continue;
}

/* People leave empty lines at the top of a file. But if text follows them, the first is the end of
 * a header that has no fields, which a command on whole messages must see. */
static void skip_empty_lines(cli_mail_reader *reader)
{
    cli_input *const in = &reader->input;
    size_t at = 0;
    while (at < MAX_HEADER && cli_input_want(in, at + 1) &&
           (in->next[at] == '\n' || in->next[at] == '\r'))
        at++;
    if (at == 0)
        return;
    want_line(in, at);
    const ew_str rest = {in->next + at, cli_input_len(in) - at};
    if (reader->extent == CLI_HEADER_ONLY || rest.len == 0 || starts_with(rest, "From ") ||
        starts_with_field(rest))
        in->next += at;
}

static void read_messages(cli_mail_reader *reader, cli_file_origin origin)
{
    cli_input *const in = &reader->input;
    want_line(in, 0);
    const char *const refusal = refusal_for(cli_input_text(in));
    if (refusal)
        cli_input_fail(in, refusal);
    if (in->failed || !cli_input_skip_bom(in))
        return;
    const size_t emlx_count = take_emlx_count(in);
    if (emlx_count == SIZE_MAX)
        skip_empty_lines(reader);
    if (origin != CLI_MAILDIR_FILE && starts_with(cli_input_text(in), "From ") &&
        !cli_is_in_maildir(reader->path))
        read_mbox(reader);
    else if (cli_input_len(in) > 0 || origin == CLI_MAILDIR_FILE)
        read_one_message(reader, emlx_count);
    else if (origin == CLI_FOLDER_FILE) /* It may be an mbox without messages, so it is no error. */
        cli_complain("%s: warning: the file is empty", in->name);
}

void cli_read_mailfile(cli_mail_reader *reader, const char *path, int fd, cli_file_origin origin)
{
    cli_input *const in = &reader->input;
    reader->path = path;
    reader->number = 0;
    cli_input_attach(in, path, fd);
    read_messages(reader, origin);
    /* Whoever is writing the rest of the message would die of SIGPIPE. */
    if (fd == STDIN_FILENO && !isatty(fd) && cli_input_offset(in) < 0) {
        do
            in->next = in->end;
        while (cli_input_fill(in));
    }
    if (in->failed)
        cli_worsen(reader, CLI_TROUBLE);
    cli_input_close(in);
}

ew_str cli_plain_header(ew_str start, cli_file_origin origin)
{
    const size_t len = find_empty_line(start, 0);
    /* No other format starts with a letter, but for an mbox and UTF-16. */
    const bool is_plain = len < start.len && start.data[0] >= 'A' && start.data[0] <= 'z' &&
                          !memchr(start.data, '\0', len) && is_ascii((ew_str){start.data, len}) &&
                          (origin == CLI_MAILDIR_FILE || !starts_with(start, "From "));
    return is_plain ? (ew_str){start.data, len} : (ew_str){0};
}

void cli_read_plain_header(cli_mail_reader *reader, const char *path, ew_str header)
{
    reader->path = path;
    reader->number = 0;
    give(reader, &(ew_mbox_message){.bytes = header});
}
