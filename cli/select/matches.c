#include "cli/select/matches.h"

#include "cli/io/output.h"
#include "cli/io/report.h"

#include <string.h>
#include <strings.h>

static ew_buf *emptied(ew_buf *buf)
{
    buf->len = 0;
    return buf;
}

/* Leaves the name with its prefix in `piece`. */
static void qualify(cli_matches *m, const char *prefix, ew_str name)
{
    emptied(&m->piece);
    if (prefix)
        cli_printf(&m->piece, "%s:", prefix);
    cli_put(&m->piece, name.data, name.len);
}

/* As ew_tree.attribute, leaving the name in `piece`. */
static void *next_attribute(cli_matches *m, void *element, void *previous)
{
    ew_str name;
    ew_str uri = {0};
    void *const attribute = m->format->tree()->attribute(element, previous, &name, &uri);
    if (attribute)
        qualify(m, m->format->attribute_prefix(attribute), name);
    return attribute;
}

static ew_str value_of(cli_matches *m, void *attribute)
{
    return cli_tree_string(m->format->tree()->value(attribute, emptied(&m->scratch)));
}

static void *find_attribute(cli_matches *m, void *element)
{
    int (*const compare)(const char *, const char *) = m->format == &cli_html ? strcasecmp : strcmp;
    void *attribute = next_attribute(m, element, NULL);
    while (attribute && compare(m->piece.data, m->attribute) != 0)
        attribute = next_attribute(m, element, attribute);
    return attribute;
}

static void put_markup(cli_matches *m, ew_buf *out, void *element)
{
    const size_t start = out->len;
    m->format->put_markup(out, element);
    m->work += out->len - start;
}

static void put_text(cli_matches *m, ew_buf *out, void *element)
{
    cli_must(ew_element_text(m->format->tree(), element, &(ew_text_options){.work = &m->work}, out,
                             NULL));
}

/* A line break in a value would pass for the start of another match. */
static void put_value(cli_matches *m, void *attribute)
{
    const ew_str value = value_of(m, attribute);
    cli_put(&cli_out, value.data, value.len);
    for (size_t i = cli_out.len - value.len; i < cli_out.len; i++)
        if (cli_out.data[i] == '\n' || cli_out.data[i] == '\r')
            cli_out.data[i] = ' ';
    m->work += value.len;
}

static void put_path(const cli_matches *m)
{
    if (m->shows_path) {
        cli_must(ew_printable(m->path, strlen(m->path), &cli_out));
        cli_put_string(&cli_out, ":");
    }
}

static json_t *json_of_piece(const cli_matches *m)
{
    return cli_json_text(m->piece.data, m->piece.len);
}

static json_t *attributes_as_json(cli_matches *m, void *element)
{
    json_t *const object = cli_must_json(json_object());
    for (void *attribute = NULL; (attribute = next_attribute(m, element, attribute));) {
        const ew_str value = value_of(m, attribute);
        cli_json_set(object, m->piece.data, cli_json_text(value.data, value.len));
    }
    return object;
}

static void print_json(cli_matches *m, void *element)
{
    qualify(m, m->format->element_prefix(element),
            cli_tree_string(m->format->tree()->name(element, emptied(&m->scratch))));
    json_t *const tag = json_of_piece(m);
    json_t *const attributes = attributes_as_json(m, element);
    put_text(m, emptied(&m->piece), element);
    json_t *const text = json_of_piece(m);
    put_markup(m, emptied(&m->piece), element);
    cli_print_json(json_pack("{s{sososososo}}", "output", "file",
                             cli_json_bytes(m->path, strlen(m->path)), "tag", tag, "attrs",
                             attributes, "text", text, "html", json_of_piece(m)));
}

bool cli_print_match(void *element, void *matches)
{
    cli_matches *const m = matches;
    m->count++;
    void *const attribute = m->view == CLI_VIEW_ATTRIBUTE ? find_attribute(m, element) : NULL;
    if (m->view == CLI_VIEW_COUNT || (m->view == CLI_VIEW_ATTRIBUTE && !attribute))
        return true;
    if (cli_shared.flags & CLI_JSON) {
        print_json(m, element);
    } else {
        put_path(m);
        if (attribute)
            put_value(m, attribute);
        else
            (m->view == CLI_VIEW_TEXT ? put_text : put_markup)(m, &cli_out, element);
        cli_end_result('\n');
    }
    return m->work <= m->most_work;
}

void cli_print_count(const cli_matches *m)
{
    if (cli_shared.flags & CLI_JSON) {
        cli_print_json(json_pack("{s{sosI}}", "output", "file",
                                 cli_json_bytes(m->path, strlen(m->path)), "count",
                                 (json_int_t)m->count));
        return;
    }
    put_path(m);
    cli_printf(&cli_out, "%zu", m->count);
    cli_end_result('\n');
}

void cli_matches_free(cli_matches *m)
{
    ew_buf_free(&m->scratch);
    ew_buf_free(&m->piece);
}
