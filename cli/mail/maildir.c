#include "cli/mail/maildir.h"

#include "cli/io/output.h"
#include "cli/io/report.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MOST_TRIES = 4 }; /* a maildir that never rests is not waited for */

bool cli_is_folder(int at, const char *path)
{
    struct stat status;
    return fstatat(at, path, &status, 0) == 0 && S_ISDIR(status.st_mode);
}

static time_t changed_at(const cli_maildir *maildir, const char *part)
{
    struct stat status;
    return fstatat(maildir->fd, part, &status, 0) == 0 ? status.st_ctime : 0;
}

/* A file that is renamed while its folder is being listed may be missed under both names. So a
 * folder that has changed since the listing began is listed once more. */
static bool list_part(const cli_maildir *maildir, cli_listing *listing, const char *part)
{
    if (!cli_is_folder(maildir->fd, part))
        return true;
    const time_t start = time(NULL);
    int failure = cli_list_folder(listing, maildir->fd, part);
    if (failure == 0 && changed_at(maildir, part) >= start)
        failure = cli_list_folder(listing, maildir->fd, part);
    if (failure != 0)
        cli_complain("%s: %s: %s", maildir->path, part, strerror(failure));
    return failure == 0;
}

static bool exists(const cli_maildir *maildir, const cli_entry *entry)
{
    return faccessat(maildir->fd, entry->path, F_OK, 0) == 0;
}

/* A message that moved while it was being listed is there under several names, which are next to
 * each other once sorted. Two files that really have one stem are both kept. */
static void drop_old_names(const cli_maildir *maildir, cli_listing *listing)
{
    size_t kept = 0;
    for (size_t i = 0; i < listing->count; i++) {
        const cli_entry entry = listing->entries[i];
        cli_entry *const last = kept > 0 ? &listing->entries[kept - 1] : NULL;
        const bool is_twin = last && cli_compare_stems(last->name, entry.name) == 0;
        if (is_twin && (strcmp(last->path, entry.path) == 0 || !exists(maildir, &entry))) {
            free(entry.path);
        } else if (is_twin && !exists(maildir, last)) {
            free(last->path);
            *last = entry;
        } else {
            listing->entries[kept++] = entry;
        }
    }
    listing->count = kept;
}

/* Files move from new to cur, so one that moves between the two listings is in both,
 * not neither. */
static bool list_by_stem(const cli_maildir *maildir, cli_listing *listing)
{
    const bool has_read_new = list_part(maildir, listing, "new/");
    const bool has_read_cur = list_part(maildir, listing, "cur/");
    cli_sort_listing(listing);
    drop_old_names(maildir, listing);
    return has_read_new && has_read_cur;
}

static void put_new_last(cli_listing *listing)
{
    ew_buf fresh = {0};
    size_t count = 0;
    for (size_t i = 0; i < listing->count; i++) {
        if (listing->entries[i].path[0] == 'n')
            cli_put(&fresh, (const char *)&listing->entries[i], sizeof(cli_entry));
        else
            listing->entries[count++] = listing->entries[i];
    }
    if (fresh.len > 0)
        memcpy(listing->entries + count, fresh.data, fresh.len);
    ew_buf_free(&fresh);
}

bool cli_list_maildir(cli_maildir *maildir)
{
    const bool is_read = list_by_stem(maildir, &maildir->messages);
    put_new_last(&maildir->messages);
    return is_read;
}

static int compare_with_entry(const void *name, const void *entry)
{
    return cli_compare_stems(name, ((const cli_entry *)entry)->name);
}

/* One later listing serves for all the files that had moved or gone by then. */
int cli_open_moved(cli_maildir *maildir, const cli_entry **entry)
{
    cli_listing *const latest = &maildir->latest;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        if (tries > 0 || latest->capacity == 0) {
            cli_listing_free(latest);
            list_by_stem(maildir, latest);
        }
        const cli_entry *const found = latest->count == 0
                                           ? NULL
                                           : bsearch((*entry)->name, latest->entries, latest->count,
                                                     sizeof(cli_entry), compare_with_entry);
        if (!found || found->kind != CLI_ENTRY_FILE)
            break;
        const int fd = openat(maildir->fd, found->path, O_RDONLY | O_CLOEXEC);
        if (fd >= 0 || errno != ENOENT) {
            *entry = found;
            return fd;
        }
    }
    errno = ENOENT;
    return -1;
}

void cli_maildir_free(cli_maildir *maildir)
{
    cli_listing_free(&maildir->messages);
    cli_listing_free(&maildir->latest);
}

bool cli_is_in_maildir(const char *path)
{
    const size_t part_len = strlen("cur");
    const char *const slash = strrchr(path, '/');
    if (!slash || (size_t)(slash - path) < part_len)
        return false;
    const char *const part = slash - part_len;
    const bool is_cur = memcmp(part, "cur", part_len) == 0;
    if ((part > path && part[-1] != '/') || (!is_cur && memcmp(part, "new", part_len) != 0))
        return false;
    ew_buf other = {0};
    cli_put(&other, path, (size_t)(part - path));
    cli_put_string(&other, is_cur ? "new" : "cur");
    const bool has_other = cli_is_folder(AT_FDCWD, other.data);
    ew_buf_free(&other);
    return has_other;
}
