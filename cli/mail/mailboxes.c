/* Walking the paths that a command is given, and the folders among them at every depth. Each file
 * is read, or named in a message. */
#include "cli/mail/mailboxes.h"

#include "cli/io/output.h"
#include "cli/io/progress.h"
#include "cli/mail/maildir.h"
#include "cli/mail/preload.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A folder that is being read. */
typedef struct folder {
    cli_mail_reader *reader;
    const struct folder *parent;
    ew_buf path; /* its own, with a slash at the end, and then that of the entry in hand */
    size_t path_len;
    int fd;
    struct stat status;
    bool is_maildir;
} folder;

static void complain(cli_mail_reader *reader, const char *path, const char *cause)
{
    cli_complain("%s: %s", path, cause);
    cli_worsen(reader, CLI_TROUBLE);
}

static const char *path_of(folder *f, const char *inside)
{
    f->path.len = f->path_len;
    cli_put_string(&f->path, inside);
    return f->path.data;
}

/* `maildir` is NULL unless the file is in its cur or new. */
static void read_file(folder *f, const cli_entry *entry, cli_maildir *maildir)
{
    int fd = openat(f->fd, entry->path, O_RDONLY | O_CLOEXEC);
    if (fd < 0 && errno == ENOENT && maildir)
        fd = cli_open_moved(maildir, &entry);
    const int failure = errno;
    const char *const path = path_of(f, entry->path);
    if (fd < 0)
        complain(f->reader, path, strerror(failure));
    else
        cli_read_mailfile(f->reader, path, fd, maildir ? CLI_MAILDIR_FILE : CLI_FOLDER_FILE);
}

static void read_files(folder *f, const cli_listing *listing, cli_maildir *maildir)
{
    cli_preloader *const preloader =
        f->reader->extent == CLI_HEADER_ONLY && listing->count > 0
            ? cli_start_preloading(f->fd, listing, maildir ? CLI_MAILDIR_FILE : CLI_FOLDER_FILE)
            : NULL;
    for (size_t i = 0; i < listing->count; i++) {
        const cli_entry *const entry = &listing->entries[i];
        const ew_str header = preloader ? cli_next_preloaded(preloader) : (ew_str){0};
        if (header.data)
            cli_read_plain_header(f->reader, path_of(f, entry->path), header);
        else if (entry->kind == CLI_ENTRY_FILE)
            read_file(f, entry, maildir);
        else if (entry->kind == CLI_ENTRY_SPECIAL) /* Opening a pipe could wait for ever. */
            complain(f->reader, path_of(f, entry->path), "not read, since it is no ordinary file");
    }
    if (preloader)
        cli_stop_preloading(preloader);
}

/* A maildir's cur and new have been read already, and what is in its tmp is not yet delivered. */
static bool is_maildir_part(const char *path)
{
    return strcmp(path, "cur") == 0 || strcmp(path, "new") == 0 || strcmp(path, "tmp") == 0;
}

/* Reads the files of an open folder, and lists what else it holds. */
static void read_own_files(folder *f, cli_maildir *maildir, cli_listing *others)
{
    f->is_maildir = cli_is_folder(f->fd, "cur") || cli_is_folder(f->fd, "new");
    if (f->is_maildir && !cli_list_maildir(maildir))
        cli_worsen(f->reader, CLI_TROUBLE);
    read_files(f, &maildir->messages, maildir);
    const int failure = cli_list_folder(others, f->fd, "");
    if (failure != 0)
        complain(f->reader, maildir->path, strerror(failure));
    cli_sort_listing(others);
    read_files(f, others, NULL);
}

static bool is_inside_itself(const folder *f)
{
    for (const folder *outer = f->parent; outer; outer = outer->parent)
        if (outer->status.st_dev == f->status.st_dev && outer->status.st_ino == f->status.st_ino)
            return true;
    return false;
}

/* NOLINTBEGIN(misc-no-recursion): the system's limit on the length of a path bounds the depth. */
static void read_folder(cli_mail_reader *reader, const char *path, const folder *parent);

static void read_subfolders(folder *f, const cli_listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        const cli_entry *const entry = &listing->entries[i];
        if (entry->kind == CLI_ENTRY_FOLDER && !(f->is_maildir && is_maildir_part(entry->path)))
            read_folder(f->reader, path_of(f, entry->path), f);
    }
}

static void read_folder(cli_mail_reader *reader, const char *path, const folder *parent)
{
    folder f = {reader, parent, .fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    cli_maildir maildir = {.path = path, .fd = f.fd};
    cli_listing others = {0};
    if (f.fd < 0 || fstat(f.fd, &f.status) != 0) {
        complain(reader, path, strerror(errno));
    } else if (is_inside_itself(&f)) {
        cli_complain("%s: warning: this link leads back to a folder that is being read", path);
    } else {
        cli_put_string(&f.path, path);
        if (f.path.data[f.path.len - 1] != '/')
            cli_put_string(&f.path, "/");
        f.path_len = f.path.len;
        read_own_files(&f, &maildir, &others);
    }
    if (f.fd >= 0) /* Deep folders would otherwise use up the open files. */
        close(f.fd);
    read_subfolders(&f, &maildir.messages);
    read_subfolders(&f, &others);
    cli_maildir_free(&maildir);
    cli_listing_free(&others);
    ew_buf_free(&f.path);
}
/* NOLINTEND(misc-no-recursion) */

static void read_path(cli_mail_reader *reader, const char *path)
{
    if (strcmp(path, "-") == 0) {
        if (isatty(STDIN_FILENO)) /* The time is spent in typing. */
            cli_progress_end();
        cli_read_mailfile(reader, path, STDIN_FILENO, CLI_NAMED_FILE);
    } else if (cli_is_folder(AT_FDCWD, path)) {
        read_folder(reader, path, NULL);
    } else {
        const int fd = open(path, O_RDONLY | O_CLOEXEC);
        if (fd < 0)
            complain(reader, path, strerror(errno));
        else
            cli_read_mailfile(reader, path, fd, CLI_NAMED_FILE);
    }
}

cli_exit cli_each_message(char *const *paths, size_t count, cli_extent extent,
                          cli_message_visitor *visit)
{
    cli_mail_reader reader = {.extent = extent, .visit = visit};
    cli_progress_start();
    if (count == 0)
        read_path(&reader, "-");
    for (size_t i = 0; i < count; i++)
        read_path(&reader, paths[i]);
    cli_progress_end();
    cli_input_free(&reader.input);
    return reader.outcome;
}
