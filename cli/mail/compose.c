/* enc-word compose. Whatever it prints is sent, so every file is opened and tried before anything
 * is printed. Files are then read in pieces. */
#include "cli/io/output.h"
#include "cli/mail/whole.h"
#include "cli/mail/writing.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file that an option has named. */
typedef struct source {
    ew_file_role role;
    const char *path;
    const char *type; /* from --type, or NULL */
    cli_input input;
    bool can_seek;
} source;

static source *sources;
static size_t source_count;
static const char *next_type;

static bool take_file(ew_file_role role, const char *path)
{
    sources = cli_realloc(sources, (source_count + 1) * sizeof *sources);
    sources[source_count++] = (source){.role = role, .path = path, .type = next_type};
    next_type = NULL;
    return true;
}

static bool take_html(const char *path)
{
    return take_file(EW_FILE_HTML, path);
}

static bool take_attachment(const char *path)
{
    return take_file(EW_FILE_ATTACHMENT, path);
}

static bool take_inline(const char *path)
{
    return take_file(EW_FILE_INLINE, path);
}

const cli_option cli_compose_options[] = {
    {"html", 0, "FILE", "the text as HTML, to be shown in its place", .each = take_html},
    {"attach", 0, "FILE", "attach a file", .each = take_attachment},
    {"inline", 0, "FILE", "a file that the HTML shows as cid: and its name", .each = take_inline},
    {"type", 0, "TYPE", "the media type of the next file, by default from its extension",
     .text = &next_type},
    CLI_CHARSET_OPTION,
    {0}};

static size_t read_source(uint64_t offset, char *to, size_t room, void *user)
{
    source *const from = user;
    const int fd = from->input.fd;
    size_t len = 0;
    while (len < room) {
        const ssize_t got = from->can_seek ? pread(fd, to + len, room - len, (off_t)(offset + len))
                                           : read(fd, to + len, room - len);
        if (got == 0)
            break;
        if (got > 0) {
            len += (size_t)got;
        } else if (!cli_wait_to_retry(fd, POLLIN)) {
            cli_input_fail(&from->input, strerror(errno));
            return EW_FILE_FAILED;
        }
    }
    return len;
}

/* Reads a file through and keeps nothing, so that a fault in a disk or a network mount shows before
 * the message has been begun. Reading it again then mostly comes from the system's cache. */
static void try_reading(source *from)
{
    static char piece[64 * 1024];
    for (uint64_t at = 0; read_source(at, piece, sizeof piece, from) == sizeof piece;)
        at += sizeof piece;
}

static bool is_read_twice(const char *type)
{
    type += strspn(type, " \t");
    return strncasecmp(type, "text/", strlen("text/")) == 0 ||
           strncasecmp(type, "message/", strlen("message/")) == 0;
}

/* Opens the source, and describes it in `file`. False after a message. */
static bool open_source(source *from, ew_file *file)
{
    cli_input *const input = &from->input;
    struct stat status = {0};
    if (!cli_input_open(input, from->path))
        return false;
    if (fstat(input->fd, &status) == 0 && S_ISDIR(status.st_mode))
        cli_input_fail(input, strerror(EISDIR));
    from->can_seek = cli_input_offset(input) == 0;

    *file = (ew_file){.role = from->role};
    if (input->fd != STDIN_FILENO)
        file->name = (ew_str){from->path, strlen(from->path)};
    if (from->type)
        file->type = (ew_str){from->type, strlen(from->type)};
    else if (from->role != EW_FILE_HTML)
        file->type = cli_file_type(from->path);
    if (from->role == EW_FILE_HTML) {
        file->bytes = cli_read_whole(input);
    } else if (!from->can_seek && file->type.len > 0 && is_read_twice(file->type.data)) {
        cli_input_read_all(input);
        file->bytes = cli_input_text(input);
    } else {
        file->read = read_source;
        file->user = from;
        if (from->can_seek && S_ISREG(status.st_mode))
            try_reading(from);
    }
    return !input->failed;
}

static bool print_piece(const char *bytes, size_t len, void *user)
{
    (void)user;
    cli_print_bytes((ew_str){bytes, len});
    return true;
}

static cli_exit refuse_file(const source *from, const ew_error *error)
{
    if (from->input.failed)
        return CLI_TROUBLE;
    cli_complain("%s: %s%s", from->input.name, error->message,
                 error->status == EW_ERR_UTF8 ? "; save it as UTF-8, or convert it with iconv"
                                              : "");
    return error->status == EW_ERR_ARGUMENT ? CLI_TROUBLE : CLI_FAILED;
}

static cli_exit print_message(const cli_message *draft, const ew_file *files)
{
    const ew_compose_options options = {.charset = cli_writing.charset, .write = print_piece};
    ew_buf piece = {0};
    ew_error error;
    ew_compose(draft->bytes.data, draft->bytes.len, files, source_count, &options, &piece, &error);
    ew_buf_free(&piece);
    if (error.status == EW_OK && error.defects)
        cli_report_message(draft, &error, NULL);
    if (error.status == EW_OK)
        return CLI_OK;
    if (error.has_item && error.status != EW_ERR_NO_MEMORY)
        return refuse_file(&sources[error.item], &error);
    return cli_refuse_message(draft, &error);
}

static cli_exit compose(const cli_message *draft)
{
    ew_file *const files = cli_realloc(NULL, (source_count + 1) * sizeof *files);
    bool has_all = true;
    for (size_t i = 0; i < source_count; i++)
        has_all = open_source(&sources[i], &files[i]) && has_all;
    const cli_exit status = has_all ? print_message(draft, files) : CLI_TROUBLE;
    free(files);
    return status;
}

cli_exit cli_compose(char *const *paths, size_t count)
{
    size_t standard_inputs = count == 0 || strcmp(paths[0], "-") == 0 ? 1 : 0;
    for (size_t i = 0; i < source_count; i++)
        if (strcmp(sources[i].path, "-") == 0)
            standard_inputs++;
    if (standard_inputs > 1) {
        cli_complain("standard input can be only one of the draft and the files");
        return CLI_TROUBLE;
    }
    if (next_type) {
        cli_complain("--type %s has no file after it", next_type);
        return CLI_TROUBLE;
    }
    return cli_visit_whole(paths, count, compose);
}

void cli_release_compose(void)
{
    for (size_t i = 0; i < source_count; i++)
        cli_input_free(&sources[i].input);
    free(sources);
    sources = NULL;
    source_count = 0;
    cli_release_file_types();
}
