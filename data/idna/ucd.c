#include "ucd.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char path[4096];
static size_t line_number;
static char version[16];

void require(bool condition, const char *complaint)
{
    if (condition)
        return;
    if (path[0])
        fprintf(stderr, "%s:%zu: ", path, line_number);
    fprintf(stderr, "%s\n", complaint);
    exit(EXIT_FAILURE);
}

bool ucd_is(const char *value, const char *words)
{
    while (*words) {
        const size_t len = strcspn(words, " ");
        if (strncmp(value, words, len) == 0 && value[len] == '\0')
            return true;
        words += len + (words[len] == ' ');
    }
    return false;
}

static uint32_t take_code_point(const char **text)
{
    char *end;
    const unsigned long value = strtoul(*text, &end, 16);
    require(end != *text && value < CODE_POINTS, "expected a code point");
    *text = end;
    return (uint32_t)value;
}

size_t ucd_sequence(const char *field, uint32_t sequence[MAX_SEQUENCE])
{
    size_t count = 0;
    while (*field) {
        require(count < MAX_SEQUENCE, "the sequence is too long");
        sequence[count++] = take_code_point(&field);
    }
    return count;
}

const char *ucd_version(void)
{
    require(version[0], "no file states its version");
    return version;
}

/* A file starts with "# Name-18.0.0.txt", or has a line "# Version: 18.0.0". */
static void note_version(const char *line)
{
    char stated[sizeof version];
    if (sscanf(line, line_number == 1 ? "# %*[A-Za-z]-%15[0-9.]" : "# Version: %15[0-9.]",
               stated) != 1)
        return;
    if (stated[strlen(stated) - 1] == '.')
        stated[strlen(stated) - 1] = '\0';
    require(!version[0] || strcmp(version, stated) == 0, "the files are of different versions");
    memcpy(version, stated, sizeof version);
}

static void split(char *line, const char *fields[MAX_FIELDS])
{
    line[strcspn(line, "#\r\n")] = '\0';
    for (size_t i = 0; i < MAX_FIELDS; i++) {
        char *const field = line + strspn(line, " \t");
        char *end = field + strcspn(field, ";");
        line = end + (*end == ';');
        while (end > field && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        *end = '\0';
        fields[i] = field;
    }
}

void ucd_read_lines(const char *folder, const char *name, ucd_line_reader *reader)
{
    snprintf(path, sizeof path, "%s/%s", folder, name);
    line_number = 0;
    FILE *const file = fopen(path, "r");
    require(file != NULL, "cannot open the file");
    for (char line[1024]; fgets(line, sizeof line, file);) {
        line_number++;
        note_version(line);
        const char *fields[MAX_FIELDS];
        split(line, fields);
        if (fields[0][0])
            reader(fields);
    }
    require(!ferror(file), "cannot read the file");
    fclose(file);
    path[0] = '\0';
}

static ucd_reader *code_point_reader;

static void read_range(const char *const fields[MAX_FIELDS])
{
    static uint32_t next;
    const char *range = fields[0];
    uint32_t first = take_code_point(&range);
    uint32_t last = first;
    if (strncmp(range, "..", 2) == 0) {
        range += 2;
        last = take_code_point(&range);
    }
    if (strstr(fields[1], ", Last>")) /* UnicodeData.txt gives a range as two lines */
        first = next;
    for (next = first; next <= last; next++)
        code_point_reader(next, fields);
}

void ucd_read(const char *folder, const char *name, ucd_reader *reader)
{
    code_point_reader = reader;
    ucd_read_lines(folder, name, read_range);
}
