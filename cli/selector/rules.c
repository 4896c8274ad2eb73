#include "cli/selector/rules.h"

#include "cli/io/json.h"
#include "cli/io/output.h"

static ew_buf scratch;

/* The item's name or text, which lasts until the next call. */
static ew_str part_of(const ew_css_item *item, ew_status (*get)(const ew_css_item *, ew_buf *))
{
    ew_buf_clear(&scratch);
    cli_must(get(item, &scratch));
    return (ew_str){scratch.data, scratch.len};
}

/* Prints text, which ends in NUL, on one line, with a space for each line break and the white space
 * after it. */
static void print_unfolded(ew_str text)
{
    for (size_t at = 0; at < text.len;) {
        const size_t len = strcspn(text.data + at, "\n\r\f");
        cli_must(ew_printable(text.data + at, len, &cli_out));
        at += len;
        if (at < text.len)
            cli_put(&cli_out, " ", 1);
        at += strspn(text.data + at, " \t\n\r\f");
    }
}

static void print_item(const ew_css_item *item)
{
    for (size_t i = 0; i < item->depth; i++)
        cli_put_string(&cli_out, "  ");
    if (item->kind == EW_CSS_AT_RULE)
        cli_put_string(&cli_out, "@");
    print_unfolded(part_of(item, ew_css_item_name));
    if (item->kind == EW_CSS_DECLARATION)
        cli_put_string(&cli_out, ":");
    if (item->kind != EW_CSS_RULE && item->text.len > 0)
        cli_put_string(&cli_out, " ");
    print_unfolded(part_of(item, ew_css_item_text));
    if (item->is_important)
        cli_put_string(&cli_out, " !important");
    cli_end_result('\n');
}

void cli_print_rules(ew_css_reader *reader)
{
    for (ew_css_item item; ew_css_next_item(reader, &item);)
        if (item.kind != EW_CSS_BLOCK_END && item.kind != EW_CSS_INVALID)
            print_item(&item);
    ew_buf_free(&scratch);
}

/* JSON lists a block's declarations before its rules, so the items of one top-level rule are kept.
 * They are made small, since one can take only two bytes of the sheet. */
typedef struct kept_item {
    uint32_t name_offset;
    uint32_t name_len;
    uint32_t text_offset;
    uint32_t text_len;
    uint32_t end; /* the index after it and the items in its block */
    uint8_t kind;
    bool has_block;
    bool is_important;
} kept_item;

typedef struct kept_rule {
    const char *sheet;
    ew_buf items;
} kept_rule;

static kept_item *kept_at(const kept_rule *rule, size_t index)
{
    return (kept_item *)(void *)rule->items.data + index;
}

static ew_css_item item_at(const kept_rule *rule, size_t index)
{
    const kept_item *const kept = kept_at(rule, index);
    return (ew_css_item){.kind = (ew_css_item_kind)kept->kind,
                         .has_block = kept->has_block,
                         .is_important = kept->is_important,
                         .name = {rule->sheet + kept->name_offset, kept->name_len},
                         .text = {rule->sheet + kept->text_offset, kept->text_len}};
}

/* NOLINTBEGIN(misc-no-recursion): the depth of a sheet is limited */
static void keep(kept_rule *rule, ew_css_reader *reader, const ew_css_item *item)
{
    const size_t index = rule->items.len / sizeof(kept_item);
    const kept_item kept = {.name_offset = (uint32_t)(item->name.data - rule->sheet),
                            .name_len = (uint32_t)item->name.len,
                            .text_offset = (uint32_t)(item->text.data - rule->sheet),
                            .text_len = (uint32_t)item->text.len,
                            .kind = (uint8_t)item->kind,
                            .has_block = item->has_block,
                            .is_important = item->is_important};
    cli_put(&rule->items, (const char *)&kept, sizeof kept);
    ew_css_item inner;
    while (item->has_block && ew_css_next_item(reader, &inner) && inner.kind != EW_CSS_BLOCK_END)
        if (inner.kind != EW_CSS_INVALID)
            keep(rule, reader, &inner);
    kept_at(rule, index)->end = (uint32_t)(rule->items.len / sizeof(kept_item));
}

static void put_declaration(const ew_css_item *item)
{
    cli_json_open_object(NULL);
    cli_json_put_text("name", part_of(item, ew_css_item_name));
    cli_json_put_text("value", part_of(item, ew_css_item_text));
    cli_json_put_bool("important", item->is_important);
    cli_json_close();
}

static void put_rule(const char *key, const kept_rule *rule, size_t index);

static void put_children(const char *key, const kept_rule *rule, size_t parent,
                         bool wants_declarations)
{
    cli_json_open_array(key);
    for (size_t i = parent + 1; i < kept_at(rule, parent)->end; i = kept_at(rule, i)->end) {
        const ew_css_item child = item_at(rule, i);
        if (child.kind == EW_CSS_DECLARATION && wants_declarations)
            put_declaration(&child);
        else if (child.kind != EW_CSS_DECLARATION && !wants_declarations)
            put_rule(NULL, rule, i);
    }
    cli_json_close();
}

static void put_rule(const char *key, const kept_rule *rule, size_t index)
{
    const ew_css_item item = item_at(rule, index);
    cli_json_open_object(key);
    if (item.kind == EW_CSS_AT_RULE)
        cli_json_put_text("at", part_of(&item, ew_css_item_name));
    cli_json_put_text("prelude", part_of(&item, ew_css_item_text));
    if (item.has_block) {
        put_children("declarations", rule, index, true);
        put_children("rules", rule, index, false);
    }
    cli_json_close();
}
/* NOLINTEND(misc-no-recursion) */

void cli_print_rules_json(ew_css_reader *reader, const char *sheet)
{
    kept_rule rule = {.sheet = sheet};
    for (ew_css_item item; ew_css_next_item(reader, &item);) {
        if (item.kind == EW_CSS_INVALID)
            continue;
        ew_buf_clear(&rule.items);
        keep(&rule, reader, &item);
        cli_json_open_object(NULL);
        put_rule("output", &rule, 0);
        cli_json_close();
    }
    ew_buf_free(&rule.items);
    ew_buf_free(&scratch);
}
