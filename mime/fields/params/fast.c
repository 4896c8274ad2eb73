/* The fast path of reading parameters, for nearly all that real mail has: a type and a few
 * different names, each with a token or a quoted string of plain ASCII. The body is copied once,
 * and each string is ended where it stands. The plain path in list.c is the definition.
 *
 *     body     Text/Plain; Charset="UTF-8"
 *     copy     text/plain0 charset0"UTF-80       (0 is a NUL)
 */
#include "mime/fields/field.h"
#include "mime/fields/params/params.h"

enum { MAX_LEN = 512, MAX_COUNT = 6, USUAL_LEN = 100 };

/* Moves past the token at `*at` in the copy, and puts it in lower case. */
EW_INLINE ew_str take_name(char *copy, size_t *at)
{
    const ew_str name = {copy + *at, ew_mime_token_end(copy, *at) - *at};
    ew_lower_padded(copy + *at, name.data, name.len);
    *at += name.len;
    return name;
}

/* Reads the parameter at `at`, and returns the place after it; 0 if it is not simple. */
EW_INLINE size_t read_param(char *copy, size_t len, size_t at, ew_param *item)
{
    item->name = take_name(copy, &at);
    if (item->name.len == 0 || copy[at] != '=')
        return 0;
    const size_t start = at + 1;
    size_t end;
    if (copy[start] == '"') {
        const size_t close = ew_quoted_ascii_end(copy, start + 1, len);
        if (copy[close] != '"')
            return 0;
        item->value = (ew_str){copy + start + 1, close - start - 1};
        end = close + 1;
    } else {
        end = ew_mime_token_end(copy, start);
        item->value = (ew_str){copy + start, end - start};
    }
    item->charset = item->language = (ew_str){"", 0};
    item->span = (ew_span){start, end - start};
    item->defects = 0;
    item->is_overridden = false;
    memset(item->reserved, 0, sizeof item->reserved);
    return end > start ? end : 0;
}

static bool repeats_name(const ew_param *items, size_t count, ew_str name)
{
    for (size_t i = 0; i < count; i++)
        if (ew_str_equal(items[i].name, name))
            return true;
    return false;
}

static void end_string(char *copy, ew_str string)
{
    copy[string.data - copy + (ptrdiff_t)string.len] = '\0';
}

bool ew_read_simple_params(ew_str body, ew_params *params)
{
    if (body.len == 0 || body.len > MAX_LEN)
        return false;
    /* A long body mostly has RFC 2231's stars, so it is not copied before that is known. */
    if (body.len > USUAL_LEN && memchr(body.data, '*', body.len))
        return false;
    char *const copy = ew_room(&params->storage[EW_STORED_STRINGS], body.len + EW_LEXER_PADDING);
    ew_param *const items =
        ew_scratch_room(&params->storage[EW_STORED_ITEMS], MAX_COUNT, sizeof *items);
    if (!copy || !items || ew_copy_padded(copy, body.data, body.len, '*'))
        return false;

    size_t at = ew_skip_class(copy, 0, body.len, EW_CHAR_BLANK);
    ew_str type = take_name(copy, &at);
    if (type.len == 0)
        return false;
    if (copy[at] == '/') {
        at++;
        const ew_str subtype = take_name(copy, &at);
        if (subtype.len == 0)
            return false;
        type.len += 1 + subtype.len;
    }
    size_t count = 0;
    while (at < body.len) {
        if (copy[at] != ';' || count == MAX_COUNT)
            return false;
        at = ew_skip_folding_space(copy, body.len, at + 1);
        if (at == body.len)
            break;
        at = read_param(copy, body.len, at, &items[count]);
        if (at == 0 || repeats_name(items, count, items[count].name))
            return false;
        count++;
    }

    end_string(copy, type);
    for (size_t i = 0; i < count; i++) {
        end_string(copy, items[i].name);
        end_string(copy, items[i].value);
    }
    params->value = type;
    params->items = items;
    params->count = count;
    return true;
}
