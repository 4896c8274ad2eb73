#include "cli/mail/maildir.h"

#include "cli/io/output.h"
#include "cli/io/report.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct walk {
    void (*visit)(const char *path);
    ew_buf path;
    size_t files;
    size_t others;
} walk;

bool cli_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strverscmp((*a)->d_name, (*b)->d_name);
}

/* Opening a pipe could wait for ever. What cannot be examined is left for open() to explain. */
static bool is_file(const struct dirent *entry, const char *path)
{
    struct stat status;
    return entry->d_type == DT_REG || stat(path, &status) != 0 || S_ISREG(status.st_mode);
}

/* Visits the files of the folder `w->path`, which ends in a slash. */
static bool walk_files(walk *w)
{
    struct dirent **entries;
    const int count = scandir(w->path.data, &entries, is_visible, by_name);
    if (count < 0) {
        cli_complain("%s: %s", w->path.data, strerror(errno));
        return false;
    }
    const size_t folder = w->path.len;
    for (int i = 0; i < count; i++) {
        w->path.len = folder;
        cli_put_string(&w->path, entries[i]->d_name);
        if (is_file(entries[i], w->path.data)) {
            w->files++;
            w->visit(w->path.data);
        } else {
            w->others++;
        }
        free(entries[i]);
    }
    free(entries);
    return true;
}

static const char *set_path(walk *w, const char *folder, const char *inside)
{
    w->path.len = 0;
    cli_put_string(&w->path, folder);
    if (w->path.data[w->path.len - 1] != '/')
        cli_put_string(&w->path, "/");
    cli_put_string(&w->path, inside);
    return w->path.data;
}

bool cli_walk_maildir(const char *folder, void (*visit)(const char *path))
{
    static const char *const parts[] = {"cur/", "new/"};
    walk w = {.visit = visit};
    bool is_maildir = false;
    bool is_read = true;
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        if (cli_is_folder(set_path(&w, folder, parts[i]))) {
            is_maildir = true;
            is_read &= walk_files(&w);
        }
    }
    if (!is_maildir) {
        set_path(&w, folder, "");
        is_read = walk_files(&w);
        if (w.files == 0 && w.others > 0) {
            cli_complain("%s: not a maildir: it has no cur, new or files of its own", folder);
            is_read = false;
        }
    }
    ew_buf_free(&w.path);
    return is_read;
}
