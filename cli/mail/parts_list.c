/* `parts list`: each message's parts, as a tree for a person or as JSON. */
#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/mail/mail.h"
#include "cli/mail/parts.h"

#include <string.h>

/* What is known of a part only once its body, or the parts after it, have been read. */
typedef struct survey {
    size_t size;
    uint32_t defects;
    bool has_next_sibling;
} survey;

static ew_buf surveys;

static survey *survey_of(const ew_message *message, const ew_part *part)
{
    return (survey *)(void *)surveys.data + (part - message->parts);
}

/* Surveys every part, and adds the defects of their bodies to `defects`. */
static ew_status survey_parts(const ew_message *message, uint32_t *defects, ew_error *error)
{
    ew_buf_clear(&surveys);
    for (const ew_part *part = message->parts; part < message->parts + message->count; part++) {
        survey own = {.defects = part->defects};
        if (!part->is_container) {
            if (ew_part_size(part, &cli_reading, &own.size, error) != EW_OK)
                return error->status;
            own.defects |= error->defects;
        }
        *defects |= own.defects;
        cli_put(&surveys, (const char *)&own, sizeof own);
        if (!part->parent)
            continue;
        for (const ew_part *before = part - 1; before != part->parent; before = before->parent)
            survey_of(message, before)->has_next_sibling = before->parent == part->parent;
    }
    return EW_OK;
}

static void print_json(const cli_message *source, const ew_message *message, uint32_t defects)
{
    cli_json_open_message(source);
    cli_json_open_array("output");
    for (const ew_part *part = message->parts; part < message->parts + message->count; part++) {
        const ew_str number = cli_part_number(part);
        if (number.len == 0)
            continue;
        cli_json_open_object(NULL);
        cli_json_put_text("number", number);
        cli_json_put_text("type", part->type);
        if (!part->is_container)
            cli_json_put_integer("size", (int64_t)survey_of(message, part)->size);
        if (part->filename.len > 0)
            cli_json_put_text("filename", part->filename);
        cli_json_put_bool("attachment", part->is_attachment);
        cli_json_close();
    }
    cli_json_close();
    cli_json_put_defects(defects, ew_mime_defect_name);
    cli_json_close();
}

/* Draws the lines that pass by the children of `part`, on their way to later parts. */
/* NOLINTNEXTLINE(misc-no-recursion): the depth of parts is limited */
static void draw_passing_lines(const ew_message *message, const ew_part *part)
{
    if (!part)
        return;
    draw_passing_lines(message, part->parent);
    cli_put_string(&cli_out, survey_of(message, part)->has_next_sibling ? "│  " : "   ");
}

static void draw_defects(uint32_t defects)
{
    const char *before = " (defects: ";
    for (uint32_t bit = 1; bit != 0; bit <<= 1) {
        if (defects & bit) {
            cli_printf(&cli_out, "%s%s", before, ew_mime_defect_name(bit));
            before = ", ";
        }
    }
    cli_put_string(&cli_out, ")");
}

/* The sender's own words come last, so that they cannot pass for any of ours. */
static void draw_part(const ew_message *message, const ew_part *part)
{
    const survey *const own = survey_of(message, part);
    const ew_str number = cli_part_number(part);
    draw_passing_lines(message, part->parent);
    cli_put_string(&cli_out, own->has_next_sibling ? "├─ " : "└─ ");
    if (number.len > 0)
        cli_printf(&cli_out, "%s ", number.data);
    cli_put(&cli_out, part->type.data, part->type.len);
    if (!part->is_container)
        cli_printf(&cli_out, ", %zu %s", own->size, own->size == 1 ? "byte" : "bytes");
    if (part->is_attachment)
        cli_put_string(&cli_out, ", attachment");
    if (own->defects)
        draw_defects(own->defects);
    if (part->filename.len > 0)
        cli_printf(&cli_out, ": %s", part->filename.data);
    cli_end_result('\n');
}

static void draw_tree(const cli_message *source, const ew_message *message)
{
    if (strcmp(source->path, "-") != 0) {
        cli_must(ew_printable(source->path, strlen(source->path), &cli_out));
        cli_put_string(&cli_out, ", ");
    }
    cli_printf(&cli_out, "message %zu\n", source->number);
    for (size_t i = 0; i < message->count; i++)
        draw_part(message, &message->parts[i]);
}

static cli_exit list_parts(const cli_message *source, const ew_message *message, uint32_t defects)
{
    ew_error error;
    if (survey_parts(message, &defects, &error) != EW_OK)
        return cli_refuse_message(source, &error);
    if (cli_shared.flags & CLI_JSON)
        print_json(source, message, defects);
    else
        draw_tree(source, message);
    return CLI_OK;
}

cli_exit cli_list_parts(char *const *paths, size_t count)
{
    const cli_exit status = cli_each_parsed_message(paths, count, list_parts);
    ew_buf_free(&surveys);
    return status;
}
