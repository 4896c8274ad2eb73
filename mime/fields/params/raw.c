#include "mime/fields/params/params.h"

enum { MAX_SECTION = 99999999 }; /* more than a body has room for */

/* True if a name and "=" stand at `at`. */
static bool is_parameter(ew_lexer *l, size_t at)
{
    const size_t end = ew_mime_token_end(l->masked, at);
    return end > at && l->masked[ew_skip_cfws(l, end, l->end)] == '=';
}

size_t ew_read_type(ew_lexer *l, ew_buf *out)
{
    const size_t start = ew_skip_cfws(l, 0, l->end);
    const size_t end = ew_mime_token_end(l->masked, start);
    const size_t next = ew_skip_cfws(l, end, l->end);
    if (end == start || l->masked[next] == '=') {
        ew_lexer_note(l, EW_MIME_DEFECT_BAD_PARAMETER, start, ew_lexer_seek(l, start, l->end, ";"));
        return start;
    }
    ew_put_lower(out, l->text + start, end - start);
    if (l->masked[next] != '/')
        return end;
    const size_t subtype = ew_skip_cfws(l, next + 1, l->end);
    const size_t stop = ew_mime_token_end(l->masked, subtype);
    if (stop == subtype)
        ew_lexer_note(l, EW_MIME_DEFECT_BAD_PARAMETER, start, stop);
    ew_put_byte(out, '/');
    ew_put_lower(out, l->text + subtype, stop - subtype);
    return stop;
}

/* RFC 2231 section 7: takes "*", "*N" or "*N*" off the name. False if a star stands
 * blamed_for_copy. */
static bool read_stars(ew_raw_param *p, ew_str name, size_t at)
{
    p->name_len = (uint32_t)at++;
    p->is_starred = name.data[name.len - 1] == '*';
    p->form = at == name.len ? EW_PARAM_EXTENDED : EW_PARAM_SECTION;
    const size_t digits = at;
    for (; at < name.len && ew_is_digit((unsigned char)name.data[at]); at++)
        if (p->section <= MAX_SECTION)
            p->section = p->section * 10 + (uint32_t)(name.data[at] - '0');
    if (at > digits + 1 && name.data[digits] == '0')
        p->defects |= EW_MIME_DEFECT_SECTIONS;
    const size_t end = p->is_starred ? at + 1 : at;
    return p->form == EW_PARAM_EXTENDED || (at > digits && end == name.len);
}

/* The next ";" that is in no comment and, with `heeds_quotes`, in no quoted string; or the end. */
static size_t find_semicolon(ew_lexer *l, size_t at, bool heeds_quotes)
{
    while ((at = ew_lexer_seek(l, at, l->end, ";(\"")) < l->end && l->masked[at] != ';')
        at = l->masked[at] == '(' || heeds_quotes ? ew_skip_enclosed(l, at) : at + 1;
    return at;
}

/* A person who types `Report (final)` means all of it, but `utf-8 (Unicode)` is a label. */
static bool keeps_comments(const ew_lexer *l, const ew_raw_param *p)
{
    return l->is_typed && !ew_is_opaque_param((ew_str){p->name, p->name_len});
}

/* A charset's label has no spaces, so a parameter after it only lacks its ";". */
static bool ends_label(ew_lexer *l, const ew_raw_param *p, size_t at)
{
    return ew_str_is((ew_str){p->name, p->name_len}, "charset") &&
           is_parameter(l, ew_skip_cfws(l, at, l->end));
}

/* Mailers leave out the quotes that a value needs, so it runs to the next ";". */
static size_t read_unquoted(ew_lexer *l, ew_raw_param *p)
{
    size_t end = ew_mime_token_end(l->masked, p->start);
    size_t stop = end;
    if (end < l->end && l->masked[end] != ';' && !ends_label(l, p, end)) {
        stop = find_semicolon(l, end, false);
        const size_t token = end;
        end = ew_trim_cfws(l, end, stop);
        if (keeps_comments(l, p))
            end = ew_trim_end(l->masked, end, stop);
        if (end > token)
            p->defects |= EW_MIME_DEFECT_PUNCTUATION;
    }
    if (end == p->start)
        p->defects |= EW_MIME_DEFECT_PUNCTUATION;
    p->end = (uint32_t)end;
    return stop;
}

/* Text after the closing quote is part of the value, as in `"a.txt".exe`, unless it is the next
 * parameter without its ";". */
static size_t read_quoted(ew_lexer *l, ew_raw_param *p)
{
    const size_t end = ew_lexer_closing(l, p->start);
    p->end = (uint32_t)(end ? end : l->end);
    if (!end)
        p->defects |= EW_MIME_DEFECT_UNCLOSED;
    const size_t next = ew_skip_cfws(l, p->end, l->end);
    if (next == l->end || l->masked[next] == ';' || is_parameter(l, next))
        return next;
    const size_t stop = find_semicolon(l, next, true);
    p->end = (uint32_t)ew_trim_cfws(l, next, stop);
    p->defects |= EW_MIME_DEFECT_BAD_PARAMETER;
    return stop;
}

/* Reads the parameter at `at` and returns the place after it, or 0 if there is none. */
static size_t read_raw_param(ew_lexer *l, size_t at, ew_raw_param *p)
{
    const ew_str name = {l->text + at, ew_mime_token_end(l->masked, at) - at};
    const size_t next = ew_skip_cfws(l, at + name.len, l->end);
    const size_t star = ew_lexer_seek(l, at, at + name.len, "*") - at;
    p->name = name.data;
    p->name_len = (uint32_t)name.len;
    if (star == 0 || (star < name.len && !read_stars(p, name, star)))
        return 0;
    if (l->masked[next] != '=') {
        p->start = p->end = (uint32_t)(at + name.len);
        p->defects |= EW_MIME_DEFECT_BAD_PARAMETER;
        return next == l->end || l->masked[next] == ';' ? next : 0;
    }
    size_t start = ew_skip_cfws(l, next + 1, l->end);
    if (l->masked[start] != '"' && keeps_comments(l, p))
        start = ew_skip_class(l->masked, next + 1, l->end, EW_CHAR_WHITE);
    p->start = (uint32_t)start;
    return l->masked[start] == '"' ? read_quoted(l, p) : read_unquoted(l, p);
}

bool ew_read_raw_params(ew_lexer *l, size_t at, ew_buf *raws)
{
    bool is_whole = true;
    bool after_semicolon = false;
    while ((at = ew_skip_cfws(l, at, l->end)) < l->end && ew_lexer_ok(l)) {
        if (l->masked[at] == ';') {
            after_semicolon = true;
            at++;
            continue;
        }
        ew_raw_param p = {.form = EW_PARAM_PLAIN,
                          .defects = after_semicolon ? 0 : EW_MIME_DEFECT_PUNCTUATION};
        size_t end = read_raw_param(l, at, &p);
        if (end) {
            ew_put(raws, &p, sizeof p);
        } else {
            end = find_semicolon(l, at, true);
            p.defects = EW_MIME_DEFECT_BAD_PARAMETER;
            is_whole = false;
        }
        if (EW_UNLIKELY(p.defects))
            ew_lexer_note(l, p.defects, at, end);
        after_semicolon = false;
        at = end;
    }
    return is_whole;
}
