#include "cli/mail/mailfile.h"

#include <encword/mime.h>

#include <ctype.h>
#include <string.h>
#include <unistd.h>

/* What is looked at to judge a "From " line: itself, and the name of the field after it. */
enum { LOOK_AHEAD = 1024 };

static const char from[] = "From ";
enum { FROM_LEN = sizeof from - 1 };

static bool has_from(cli_input *in, size_t at)
{
    return cli_input_want(in, at + FROM_LEN) && memcmp(in->next + at, from, FROM_LEN) == 0;
}

/* True if the line has a day of the month and then a time, as in "Jan  2 07:45:28". */
static bool has_date(const char *line, size_t len)
{
    static const char pattern[] = "9 99:99";
    for (size_t at = 0; at + sizeof pattern - 1 <= len; at++) {
        size_t i = 0;
        while (pattern[i] && (pattern[i] == '9' ? isdigit((unsigned char)line[at + i])
                                                : pattern[i] == line[at + i]))
            i++;
        if (!pattern[i])
            return true;
    }
    return false;
}

/* True if the line goes on with an address, or with one word alone. */
static bool has_sender(const char *line, size_t len)
{
    const char *const word = line + FROM_LEN;
    const char *const space = memchr(word, ' ', len - FROM_LEN);
    return !space || memchr(word, '@', (size_t)(space - word));
}

/* Not every writer escapes "From " in a body. So such a line at `at` starts a message only if it
 * has a date, or has a sender and stands between an empty line and a field. */
static bool is_postmark(cli_input *in, size_t at, bool after_empty_line)
{
    if (!has_from(in, at))
        return false;
    const size_t len = cli_input_want(in, at + LOOK_AHEAD) ? LOOK_AHEAD : cli_input_len(in) - at;
    const char *const line = in->next + at;
    const char *const end = memchr(line, '\n', len);
    if (!end)
        return false;
    size_t offset = 0;
    ew_field first;
    const bool has_field = ew_header_next(line, len, &offset, &first) && first.name.len > 0;
    if (has_field && first.raw.data == line) /* "From :" */
        return false;
    return has_date(line, (size_t)(end - line)) ||
           (after_empty_line && has_field && has_sender(line, (size_t)(end - line)));
}

/* Consumes all before the next postmark; false if there is none. The window starts with what ended
 * the last header, and always keeps the few bytes that show whether a line was empty. */
static bool skip_body(cli_input *in)
{
    enum { KEPT = sizeof "\n\r" - 1 };
    for (size_t at = 0;;) {
        const size_t len = cli_input_len(in);
        const char *const found = memmem(in->next + at, len - at, "\nFrom ", 1 + FROM_LEN);
        at = found ? (size_t)(found - in->next) : len - at > FROM_LEN ? len - FROM_LEN : at;
        const size_t passed = at > KEPT ? at - KEPT : 0;
        in->next += passed;
        at -= passed;
        if (!found) {
            if (!cli_input_fill(in))
                return false;
            continue;
        }
        const size_t end = at > 0 && in->next[at - 1] == '\r' ? at - 1 : at;
        if (is_postmark(in, ++at, end > 0 && in->next[end - 1] == '\n')) {
            in->next += at;
            return true;
        }
    }
}

/* The place after the line at `at`; or how much there is, at the end or past the limit. */
static size_t line_end(cli_input *in, size_t at)
{
    for (;;) {
        const char *const found = memchr(in->next + at, '\n', cli_input_len(in) - at);
        if (found)
            return (size_t)(found + 1 - in->next);
        at = cli_input_len(in);
        if (at > CLI_MAX_HEADER || !cli_input_fill(in))
            return at;
    }
}

static bool is_empty_line(cli_input *in, size_t at)
{
    return in->next[at] == '\n' ||
           (in->next[at] == '\r' && cli_input_want(in, at + 2) && in->next[at + 1] == '\n');
}

/* A header ends at an empty line or, in an mbox, where the next message starts. */
static size_t header_len(cli_input *in, bool is_mbox)
{
    size_t at = line_end(in, 0);
    while (at <= CLI_MAX_HEADER && (at < cli_input_len(in) || cli_input_fill(in)) &&
           !is_empty_line(in, at) &&
           !(is_mbox && in->next[at] == 'F' && is_postmark(in, at, false)))
        at = line_end(in, at);
    return at;
}

/* People leave empty lines at the top of a file. False if there is nothing else. */
static bool find_first(cli_mailfile *file)
{
    cli_input *const in = file->input;
    if (!cli_input_skip_bom(in))
        return false;
    while (cli_input_want(in, 1) && is_empty_line(in, 0))
        in->next += *in->next == '\r' ? 2 : 1;
    file->may_be_mbox = file->may_be_mbox && has_from(in, 0);
    return cli_input_len(in) > 0;
}

bool cli_next_header(cli_mailfile *file, ew_str *header)
{
    cli_input *const in = file->input;
    if (file->number > 0)
        in->next += file->taken - 1;
    if (file->number == 0 ? !find_first(file) : !file->may_be_mbox || !skip_body(in))
        return false;
    file->number++;
    file->taken = header_len(in, file->may_be_mbox);
    *header = (ew_str){in->next, file->taken};
    return !in->failed;
}

ew_str cli_peek_header(const cli_input *input, char start[CLI_PEEK_SIZE])
{
    const ssize_t got = pread(input->fd, start, CLI_PEEK_SIZE, 0);
    if (got <= 0 || !isalpha((unsigned char)*start))
        return (ew_str){0};
    cli_input window = {.next = start, .end = start + got, .at_end = true};
    const size_t len = header_len(&window, false);
    return (ew_str){len < (size_t)got ? start : NULL, len};
}
