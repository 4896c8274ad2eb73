#include "cli/io/json.h"

#include "cli/io/output.h"
#include "cli/io/report.h"

#include <string.h>

static ew_buf closers;   /* the "}" or "]" of each value that is open, the outermost first */
static bool needs_comma; /* the innermost of them has an item already */

static int put_piece(const char *piece, size_t len, void *unused)
{
    (void)unused;
    cli_put(&cli_out, piece, len);
    return 0;
}

static void encode(json_t *value)
{
    if (json_dump_callback(cli_must_json(value), put_piece, NULL, JSON_ENCODE_ANY) != 0)
        cli_out_of_memory();
    json_decref(value);
}

static void begin_value(const char *key)
{
    if (needs_comma)
        cli_put(&cli_out, ", ", 2);
    needs_comma = true;
    if (key) {
        encode(json_string_nocheck(key));
        cli_put(&cli_out, ": ", 2);
    }
}

static void open_value(const char *key, const char brackets[2])
{
    begin_value(key);
    cli_put(&cli_out, &brackets[0], 1);
    cli_put(&closers, &brackets[1], 1);
    needs_comma = false;
}

void cli_json_open_object(const char *key)
{
    open_value(key, "{}");
}

void cli_json_open_array(const char *key)
{
    open_value(key, "[]");
}

void cli_json_close(void)
{
    closers.len--;
    cli_put(&cli_out, &closers.data[closers.len], 1);
    needs_comma = closers.len > 0;
    if (closers.len == 0)
        cli_end_result('\n');
    else
        cli_flush_if_full();
}

void cli_json_put(const char *key, json_t *value)
{
    begin_value(key);
    encode(value);
    cli_flush_if_full();
}

void cli_json_put_text(const char *key, ew_str text)
{
    cli_json_put(key, cli_json_text(text.data, text.len));
}

void cli_json_put_string(const char *key, const char *string)
{
    cli_json_put_text(key, (ew_str){string, strlen(string)});
}

void cli_json_put_bytes(const char *key, ew_str bytes)
{
    cli_json_put(key, cli_json_bytes(bytes.data, bytes.len));
}

void cli_json_put_integer(const char *key, int64_t number)
{
    cli_json_put(key, json_integer(number));
}

void cli_json_put_bool(const char *key, bool value)
{
    cli_json_put(key, json_boolean(value));
}

void cli_json_put_defects(uint32_t defects, const char *(*name)(uint32_t bit))
{
    if (defects == 0)
        return;
    cli_json_open_array("defects");
    for (; defects != 0; defects &= defects - 1)
        cli_json_put_string(NULL, name(defects & ~(defects - 1)));
    cli_json_close();
}

void cli_json_release(void)
{
    ew_buf_free(&closers);
}
