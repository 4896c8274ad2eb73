/* The fields that put a reply in its thread (RFC 5322 section 3.6.4). */
#include "mime/fields/field.h"
#include "mime/message/find.h"
#include "mime/message/ids.h"
#include "mime/words/line.h"

/* The reply's field, which starts at `mark` in `out`. */
typedef struct reply {
    ew_str parent;
    ew_ids ids;
    ew_buf *out;
    size_t mark;
    ew_status status;
    ew_error *error;
} reply;

/* Reads the ids of the parent's first field of this name, and returns how many there are. */
static size_t read_ids(reply *r, const char *name)
{
    ew_field field;
    ew_error error;
    r->ids.count = 0;
    if (!ew_header_find(r->parent, name, &field))
        return 0;
    if (ew_ids_parse(field.body.data, field.body.len, NULL, &r->ids, &error) != EW_OK) {
        r->status = error.status;
        error.offset += (size_t)(field.body.data - r->parent.data);
        if (r->error)
            *r->error = error;
    }
    return r->ids.count;
}

static void put_ids(reply *r, size_t count)
{
    const size_t longest = EW_MAX_LINE - strlen("In-Reply-To: <>");
    for (size_t i = 0; i < count; i++) {
        const ew_str id = r->ids.items[i];
        if (id.len > longest || !ew_is_message_id(id, EW_CHAR_ATEXT))
            continue;
        ew_put_string(r->out, r->out->len > r->mark ? " <" : "<");
        ew_put_str(r->out, id);
        ew_put_byte(r->out, '>');
    }
}

/* Without References, an In-Reply-To of one id names the only ancestor that is known. */
static void put_ancestors(reply *r)
{
    if (read_ids(r, "References") > 0 || read_ids(r, "In-Reply-To") == 1)
        put_ids(r, r->ids.count);
}

static ew_status write_reply(ew_str parent, bool has_ancestors, ew_buf *out, ew_error *error)
{
    if (!ew_begin(parent.data, parent.len, out, error))
        return EW_ERR_ARGUMENT;
    reply r = {.parent = parent, .out = out, .mark = out->len, .error = error};
    if (has_ancestors)
        put_ancestors(&r);
    if (read_ids(&r, "Message-ID") > 0)
        put_ids(&r, 1);
    ew_ids_free(&r.ids);
    return ew_end(out, r.mark, r.status, error);
}

ew_status ew_reply_in_reply_to(const char *message, size_t len, ew_buf *out, ew_error *error)
{
    return write_reply((ew_str){message, len}, false, out, error);
}

ew_status ew_reply_references(const char *message, size_t len, ew_buf *out, ew_error *error)
{
    return write_reply((ew_str){message, len}, true, out, error);
}
