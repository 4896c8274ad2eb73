#include "test.h"

#include "core/ascii.h"

#include <stdio.h>

char *read_file(const char *path, size_t *len)
{
    FILE *const file = fopen(path, "rb");
    if (!file)
        fail_msg("cannot open %s", path);
    fseek(file, 0, SEEK_END);
    const size_t size = (size_t)ftell(file);
    rewind(file);
    char *const text = calloc(size + 1, 1);
    assert_non_null(text);
    assert_int_equal(fread(text, 1, size, file), size);
    fclose(file);
    if (len)
        *len = size;
    return text;
}

char *read_public_data(const char *name, size_t *len)
{
    const char *const folder = getenv("ENCWORD_TEST_DATA");
    if (!folder && getenv("CI"))
        fail_msg("CI must run the public suites: set ENCWORD_TEST_DATA to read %s", name);
    if (!folder) {
        print_message("ENCWORD_TEST_DATA is not set, so %s is skipped\n", name);
        skip();
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return read_file(path, len);
}

json_t *parse_json_lines(char *text)
{
    json_t *const rows = json_array();
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        json_error_t error;
        if (json_array_append_new(rows, json_loads(line, JSON_ALLOW_NUL, &error)) != 0)
            fail_msg("%s in %s", error.text, line);
    }
    free(text);
    return rows;
}

ew_str case_input(json_t *row)
{
    const char *const hex = case_string(row, "in_hex", NULL);
    if (hex) {
        char bytes[1024];
        size_t len = 0;
        for (; len < sizeof bytes && hex[2 * len]; len++)
            bytes[len] = (char)(ew_hex_value(hex[2 * len]) * 16 + ew_hex_value(hex[2 * len + 1]));
        assert_true(len < sizeof bytes);
        json_object_set_new(row, "in", json_stringn_nocheck(bytes, len));
    }
    const json_t *const input = json_object_get(row, "in");
    return (ew_str){json_string_value(input), json_string_length(input)};
}

const char *case_string(const json_t *row, const char *key, const char *fallback)
{
    const char *const value = json_string_value(json_object_get(row, key));
    return value ? value : fallback;
}

char *repeated(const char *prefix, const char *unit, size_t count, const char *suffix, size_t *len)
{
    const size_t unit_len = strlen(unit);
    *len = strlen(prefix) + count * unit_len + strlen(suffix);
    char *const text = malloc(*len + 1);
    assert_non_null(text);
    char *end = stpcpy(text, prefix);
    while (count-- > 0)
        end = mempcpy(end, unit, unit_len);
    stpcpy(end, suffix);
    return text;
}
