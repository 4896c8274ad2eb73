/* `parts save`: writing attachments into a folder.
 *
 * The library's names hold no path, and each file is created anew, relative to the open folder. So
 * nothing is written outside it, over another file, or through a link.
 */
#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/mail/mail.h"
#include "cli/mail/new_file.h"
#include "cli/mail/parts.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int folder;
static ew_buf path;       /* the folder and a slash, then the name of the file */
static size_t name_start; /* in `path` */

static const char *name(void)
{
    return path.data + name_start;
}

static void set_name(const ew_part *part, uint32_t copy)
{
    path.len = name_start;
    cli_must(ew_part_file_name(part, copy, &path, NULL));
}

static bool is_taken(const ew_part *part, uint32_t copy)
{
    struct stat about;
    set_name(part, copy);
    return fstatat(folder, name(), &about, AT_SYMLINK_NOFOLLOW) == 0;
}

/* A free number after one that is `taken`. A mailbox may hold one name ten thousand times, so the
 * search doubles its step and then halves the gap. */
static uint32_t find_free_copy(const ew_part *part, uint32_t taken)
{
    uint32_t vacant = taken + 1;
    for (; vacant <= UINT32_MAX / 2 && is_taken(part, vacant); vacant *= 2)
        taken = vacant;
    while (vacant - taken > 1) {
        const uint32_t middle = taken + (vacant - taken) / 2;
        if (is_taken(part, middle))
            taken = middle;
        else
            vacant = middle;
    }
    return vacant;
}

/* Creates a file under a name that is free, which it leaves in `path`. Returns 0, or an errno. */
static int create_file(const ew_part *part)
{
    for (uint32_t copy = 1;; copy = find_free_copy(part, copy)) {
        set_name(part, copy);
        const int failure = cli_create_new_file(folder, name());
        if (failure != EEXIST)
            return failure;
    }
}

static bool write_chunk(const char *chunk, size_t len, void *user)
{
    (void)user;
    return cli_write_new_file((ew_str){chunk, len});
}

/* Writes the part to a new file. Returns 0, or an errno. */
static int write_file(const ew_part *part, ew_error *error)
{
    const int failure = create_file(part);
    if (failure != 0)
        return failure;
    const ew_status status = ew_part_bytes_chunked(part, write_chunk, NULL, error);
    return cli_close_new_file(status == EW_OK ? 0 : ENOMEM);
}

static cli_exit save_part(const cli_message *source, const ew_part *part, uint32_t *defects)
{
    ew_error error = {0};
    const int failure = write_file(part, &error);
    if (failure != 0) {
        cli_complain("%s: %s", path.data, strerror(failure));
        return CLI_TROUBLE;
    }
    *defects |= error.defects;
    if (cli_shared.flags & CLI_JSON) {
        cli_json_put_bytes(NULL, (ew_str){path.data, path.len});
    } else {
        cli_put(&cli_out, path.data, path.len);
        cli_end_result('\n');
        cli_warn_of_body(source, &error);
    }
    return CLI_OK;
}

/* A message inside an attached message is saved only as a piece of that. Otherwise deep nesting
 * would write the same bytes hundreds of times. */
static bool is_saved(const ew_part *part)
{
    if (!part->is_attachment || !part->is_container)
        return part->is_attachment;
    for (const ew_part *outer = part->parent; outer; outer = outer->parent)
        if (outer->is_attachment)
            return false;
    return true;
}

/* A strict run writes nothing of a message unless all its attachments are sound. */
static ew_status check_strictly(const ew_message *message, ew_error *error)
{
    size_t size;
    for (const ew_part *part = message->parts; part < message->parts + message->count; part++)
        if (is_saved(part) && ew_part_size(part, &cli_reading, &size, error) != EW_OK)
            return error->status;
    return EW_OK;
}

static cli_exit save_parts(const cli_message *source, const ew_message *message, uint32_t defects)
{
    ew_error error;
    if (cli_reading.flags & EW_MIME_STRICT && check_strictly(message, &error) != EW_OK)
        return cli_refuse_message(source, &error);
    const bool is_json = cli_shared.flags & CLI_JSON;
    if (is_json) {
        cli_json_open_message(source);
        cli_json_open_array("output");
    }
    cli_exit status = CLI_OK;
    for (const ew_part *part = message->parts; part < message->parts + message->count; part++)
        if (is_saved(part) && save_part(source, part, &defects) != CLI_OK)
            status = CLI_TROUBLE;
    if (is_json) {
        cli_json_close();
        cli_json_put_defects(defects, ew_mime_defect_name);
        cli_json_close();
    }
    return status;
}

/* Makes each folder on the way that is missing, and opens the last. False after a message. */
static bool open_folder(void)
{
    cli_put_string(&path, cli_parts.folder);
    if (path.data[path.len - 1] != '/')
        cli_put_string(&path, "/");
    name_start = path.len;
    int failure = 0;
    for (char *slash = strchr(path.data + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path.data, 0777) != 0 && errno != EEXIST && failure == 0)
            failure = errno;
        *slash = '/';
    }
    folder = open(path.data, O_RDONLY | O_DIRECTORY);
    if (folder < 0)
        cli_complain("%s: %s", cli_parts.folder, strerror(failure != 0 ? failure : errno));
    return folder >= 0;
}

cli_exit cli_save_parts(char *const *paths, size_t count)
{
    if (!cli_parts.folder || !*cli_parts.folder) {
        cli_complain("say where to save with --to FOLDER");
        return CLI_TROUBLE;
    }
    cli_exit status = CLI_TROUBLE;
    if (open_folder()) {
        cli_guard_new_files();
        status = cli_each_parsed_message(paths, count, save_parts);
        close(folder);
    }
    ew_buf_free(&path);
    return status;
}
