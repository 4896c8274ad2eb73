/* A file's media type, by its extension. Each line of mime.types has a type and its extensions. */
#include "cli/io/input.h"
#include "cli/io/report.h"
#include "cli/mail/writing.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>

static cli_input table;

static void load_table(void)
{
    static const char path[] = "/etc/mime.types";
    cli_input_attach(&table, path, open(path, O_RDONLY | O_CLOEXEC));
    if (table.fd >= 0)
        cli_input_read_all(&table);
    else
        cli_complain("%s: warning: %s, so a file without --type is application/octet-stream", path,
                     strerror(errno));
}

/* Takes the next word off `line`. It is empty at the end of the line, or at a comment. */
static ew_str take_word(ew_str *line)
{
    size_t start = 0;
    while (start < line->len && (unsigned char)line->data[start] <= ' ')
        start++;
    size_t end = start;
    while (end < line->len && (unsigned char)line->data[end] > ' ' && line->data[end] != '#')
        end++;
    const ew_str word = {line->data + start, end - start};
    *line = (ew_str){line->data + end, line->len - end};
    return word;
}

static bool lists(ew_str extensions, const char *wanted)
{
    const size_t len = strlen(wanted);
    for (ew_str word = take_word(&extensions); word.len > 0; word = take_word(&extensions))
        if (word.len == len && strncasecmp(word.data, wanted, len) == 0)
            return true;
    return false;
}

/* These would be read as part of the message's own structure, and could not be sent in base64. */
static bool is_container(ew_str type)
{
    return strncasecmp(type.data, "message/", strlen("message/")) == 0 ||
           strncasecmp(type.data, "multipart/", strlen("multipart/")) == 0;
}

ew_str cli_file_type(const char *path)
{
    const char *const dot = strrchr(path, '.');
    if (!dot || strchr(dot, '/'))
        return (ew_str){0};
    if (!table.name)
        load_table();
    for (const char *start = table.next; start < table.end;) {
        const char *const feed = memchr(start, '\n', (size_t)(table.end - start));
        const char *const end = feed ? feed + 1 : table.end;
        ew_str line = {start, (size_t)(end - start)};
        const ew_str type = take_word(&line);
        if (lists(line, dot + 1))
            return is_container(type) ? (ew_str){0} : type;
        start = end;
    }
    return (ew_str){0};
}

void cli_release_file_types(void)
{
    cli_input_free(&table);
}
