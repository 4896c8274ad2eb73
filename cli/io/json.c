#include "cli/io/json.h"

#include "cli/io/output.h"

#include <stdlib.h>
#include <string.h>

enum { ARENA_SIZE = 4096, MEMOS = 256, MEMO_TEXT = 30, MEMO_JSON = 32 };

/* What Jansson made of a short string. Keys, field names and the like come again on every line. */
typedef struct memo {
    char text[MEMO_TEXT];
    unsigned char text_len;
    unsigned char json_len;
    char json[MEMO_JSON];
} memo;

static memo memos[MEMOS];
static ew_buf closers;   /* the "}" or "]" of each value that is open, the outermost first */
static bool needs_comma; /* the innermost of them has an item already */

/* Jansson takes three blocks for each string, and frees them at once. They come from an arena that
 * starts afresh whenever all of its blocks are free. */
static struct {
    max_align_t units[ARENA_SIZE / sizeof(max_align_t)];
    size_t used_units;
    size_t blocks;
} arena;

static void *allocate(size_t size)
{
    if (size >= ARENA_SIZE - arena.used_units * sizeof(max_align_t))
        return cli_realloc(NULL, size + 1);
    void *const block = &arena.units[arena.used_units];
    arena.used_units += size / sizeof(max_align_t) + 1;
    arena.blocks++;
    return block;
}

static void release(void *block)
{
    if ((uintptr_t)block - (uintptr_t)arena.units >= ARENA_SIZE)
        free(block);
    else if (--arena.blocks == 0)
        arena.used_units = 0;
}

void cli_json_prepare(void)
{
    json_set_alloc_funcs(allocate, release);
}

static int put_piece(const char *piece, size_t len, void *unused)
{
    (void)unused;
    cli_put(&cli_out, piece, len);
    return 0;
}

/* The allocator never fails, so a failure here means that the value is one that JSON lacks. */
static void encode(json_t *value)
{
    if (!value || json_dump_callback(value, put_piece, NULL, JSON_ENCODE_ANY) != 0)
        cli_give_up(EW_ERR_ARGUMENT);
    json_decref(value);
}

/* The only memo that a text of 1 to MEMO_TEXT bytes can be in. */
static memo *memo_for(ew_str text)
{
    const unsigned char *const bytes = (const unsigned char *)text.data;
    const size_t hash = text.len * 131 + (size_t)bytes[0] * 31 + (size_t)bytes[text.len / 2] * 7 +
                        bytes[text.len - 1];
    return &memos[hash % MEMOS];
}

static void encode_text(ew_str text)
{
    if (text.len == 0 || text.len > MEMO_TEXT) {
        encode(json_stringn_nocheck(text.len > 0 ? text.data : "", text.len));
        return;
    }
    memo *const m = memo_for(text);
    if (m->text_len == text.len && memcmp(m->text, text.data, text.len) == 0) {
        cli_put(&cli_out, m->json, m->json_len);
        return;
    }
    const size_t mark = cli_out.len;
    encode(json_stringn_nocheck(text.data, text.len));
    if (cli_out.len - mark <= MEMO_JSON) {
        m->text_len = (unsigned char)text.len;
        m->json_len = (unsigned char)(cli_out.len - mark);
        memcpy(m->text, text.data, m->text_len);
        memcpy(m->json, cli_out.data + mark, m->json_len);
    }
}

static void begin_value(const char *key)
{
    if (needs_comma)
        cli_put(&cli_out, ", ", 2);
    needs_comma = true;
    if (key) {
        encode_text((ew_str){key, strlen(key)});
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
    begin_value(key);
    encode_text(text);
    cli_flush_if_full();
}

void cli_json_put_string(const char *key, const char *string)
{
    cli_json_put_text(key, (ew_str){string, strlen(string)});
}

void cli_json_put_bytes(const char *key, ew_str bytes)
{
    json_t *const string = json_stringn(bytes.len > 0 ? bytes.data : "", bytes.len);
    if (string) {
        cli_json_put(key, string);
        return;
    }
    ew_buf text = {0};
    cli_must(ew_printable(bytes.data, bytes.len, &text));
    cli_json_put_text(key, (ew_str){text.data, text.len});
    ew_buf_free(&text);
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
