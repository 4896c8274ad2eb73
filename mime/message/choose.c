/* Choosing the parts that a reader shows as the body (RFC 8621 section 4.1.4).
 *
 * The specification builds two lists, one for readers that prefer plain text and one for those that
 * prefer HTML. Both are in the order of the message, so here a list is a mark on each of its parts.
 */
#include "mime/message/parser.h"
#include "mime/message/part.h"

enum { TEXT_LIST = 1, HTML_LIST = 2, BOTH_LISTS = TEXT_LIST | HTML_LIST };

typedef struct chooser {
    ew_part *next;
    const ew_part *end;
} chooser;

/* What a multipart passes on to its parts. */
typedef struct context {
    unsigned open_lists;
    bool is_alternative;
    bool is_related;
    bool is_under_alternative; /* at any depth */
    bool is_attached;          /* it lies in an attached message */
} context;

/* The one list that text of this type is meant for, or 0. */
static unsigned own_list(const ew_part *part)
{
    if (ew_part_has_type(part, "text/plain"))
        return TEXT_LIST;
    return ew_part_has_type(part, "text/html") ? HTML_LIST : 0;
}

static bool is_inline(const ew_part *part, const context *c)
{
    const bool is_text = own_list(part) != 0;
    const bool is_media = !is_text && (ew_part_is(part, "image/") || ew_part_is(part, "audio/") ||
                                       ew_part_is(part, "video/"));
    if ((!is_text && !is_media) || ew_str_equal(part->disposition, EW_STR("attachment")))
        return false;
    return part->index == 1 || (!c->is_related && (is_media || part->filename.len == 0));
}

/* Only text is marked, and the body of an attached message is not that of the outermost. */
static void put_in_lists(ew_part *part, unsigned lists, const context *c)
{
    part->is_attachment = lists == 0 || own_list(part) == 0;
    if (!part->is_attachment && !c->is_attached) {
        part->is_text_body = lists & TEXT_LIST;
        part->is_html_body = lists & HTML_LIST;
    }
}

/* Each of the next three returns the lists that it has added to. */

static unsigned choose_leaf(ew_part *part, context *c)
{
    unsigned lists = 0;
    if (is_inline(part, c) && c->is_alternative) {
        lists = c->open_lists & own_list(part);
    } else if (is_inline(part, c)) {
        if (c->is_under_alternative && own_list(part) != 0)
            c->open_lists &= own_list(part);
        lists = c->open_lists;
    }
    put_in_lists(part, lists, c);
    return lists;
}

static unsigned choose_part(chooser *ch, context *c);

/* NOLINTNEXTLINE(misc-no-recursion): the depth of parts is limited */
static unsigned choose_multipart(chooser *ch, ew_part *multipart, const context *outer)
{
    context c = *outer;
    c.is_alternative = ew_part_has_type(multipart, "multipart/alternative");
    c.is_related = ew_part_has_type(multipart, "multipart/related");
    c.is_under_alternative |= c.is_alternative;
    unsigned added = 0;
    while (ch->next < ch->end && ch->next->parent == multipart)
        added |= choose_part(ch, &c);
    if (!c.is_alternative || outer->open_lists != BOTH_LISTS || added == 0 || added == BOTH_LISTS)
        return added;
    /* With only one kind of text, both kinds of reader get that. The alternatives further out then
     * have both, so no part comes through here twice. */
    for (ew_part *part = multipart; part < ch->next && !c.is_attached; part++)
        part->is_text_body = part->is_html_body = part->is_text_body || part->is_html_body;
    return BOTH_LISTS;
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth of parts is limited */
static unsigned choose_part(chooser *ch, context *c)
{
    ew_part *const part = ch->next++;
    if (ew_is_multipart(part))
        return choose_multipart(ch, part, c);
    if (part->is_container)
        choose_part(ch, &(context){.open_lists = BOTH_LISTS, .is_attached = true});
    return choose_leaf(part, c);
}

void ew_choose_bodies(ew_part *parts, size_t count)
{
    choose_part(&(chooser){parts, parts + count}, &(context){.open_lists = BOTH_LISTS});
}
