#include "cli/mail/listing.h"

#include "cli/io/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static size_t count_digits(const char *text)
{
    size_t count = 0;
    while (is_digit(text[count]))
        count++;
    return count;
}

static bool has_prefix(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

/* True for a file that mail programs keep beside their messages. */
static bool is_index(const char *name)
{
    static const char *const names[] = {"table_of_contents", "Info.plist",    "subscriptions",
                                        "maildirfolder",     "maildirsize",   ".uidvalidity",
                                        ".mbsyncstate",      ".mh_sequences", ".DS_Store"};
    const char *const extension = strrchr(name, '.');
    if (extension && strcmp(extension, ".msf") == 0)
        return true;
    if (is_digit(name[0])) /* as most messages do, and none of the rest */
        return false;
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return has_prefix(name, "dovecot-") || has_prefix(name, "dovecot.");
}

/* MH deletes a message by putting a comma or "#" before its number. */
static bool is_deleted(const char *name)
{
    return (name[0] == ',' || name[0] == '#') && name[1] && !name[1 + count_digits(name + 1)];
}

/* Courier keeps folders of indexes too. Any other folder may hold mail, whatever it is called. */
static bool is_left_out(const char *name, cli_entry_kind kind)
{
    if (has_prefix(name, "courierimap"))
        return true;
    if (kind == CLI_ENTRY_FOLDER)
        return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
    return is_index(name) || is_deleted(name);
}

/* What cannot be examined counts as a file, so that opening it gives the reason. */
static cli_entry_kind kind_of(DIR *folder, const struct dirent *entry)
{
#ifdef DT_REG /* not in POSIX, but it spares a system call for each file */
    if (entry->d_type == DT_REG)
        return CLI_ENTRY_FILE;
#endif
    struct stat status;
    if (fstatat(dirfd(folder), entry->d_name, &status, 0) != 0 || S_ISREG(status.st_mode))
        return CLI_ENTRY_FILE;
    return S_ISDIR(status.st_mode) ? CLI_ENTRY_FOLDER : CLI_ENTRY_SPECIAL;
}

/* A number with a leading zero is compared as text, and a very long one digit by digit. */
static uint64_t leading_number(const char *name)
{
    enum { MOST_DIGITS = 19 };
    uint64_t number = 0;
    size_t at = 0;
    for (; is_digit(name[at]); at++)
        number = number * 10 + (unsigned)(name[at] - '0');
    return name[0] == '0' || at > MOST_DIGITS ? 0 : number;
}

static void add(cli_listing *listing, const char *part, const char *name, cli_entry_kind kind)
{
    if (listing->count == listing->capacity) {
        listing->capacity = 2 * listing->capacity + 16;
        listing->entries = cli_realloc(listing->entries, listing->capacity * sizeof(cli_entry));
    }
    char *const path = cli_realloc(NULL, strlen(part) + strlen(name) + 1);
    char *const last_part = stpcpy(path, part);
    stpcpy(last_part, name);
    listing->entries[listing->count++] = (cli_entry){path, last_part, kind, leading_number(name)};
}

int cli_list_folder(cli_listing *listing, int folder, const char *part)
{
    const int fd = openat(folder, *part ? part : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return errno;
    DIR *const stream = fdopendir(fd);
    if (!stream)
        cli_out_of_memory();
    for (;;) {
        errno = 0;
        const struct dirent *const entry = readdir(stream);
        if (!entry)
            break;
        const cli_entry_kind kind = kind_of(stream, entry);
        if (!is_left_out(entry->d_name, kind))
            add(listing, part, entry->d_name, kind);
    }
    const int failure = errno;
    closedir(stream);
    return failure;
}

/* A byte of a stem, or 0 at its end. */
static int in_stem(char c)
{
    return c == ':' ? 0 : (unsigned char)c;
}

int cli_compare_stems(const char *a, const char *b)
{
    size_t at = 0;
    while (a[at] == b[at] && in_stem(a[at]))
        at++;
    /* If they differ inside numbers that have no leading zero, the one with more digits
     * is larger. */
    size_t number = at;
    while (number > 0 && is_digit(a[number - 1]))
        number--;
    if (is_digit(a[number]) && is_digit(b[number]) && a[number] != '0' && b[number] != '0') {
        const size_t a_digits = count_digits(a + at);
        const size_t b_digits = count_digits(b + at);
        if (a_digits != b_digits)
            return a_digits < b_digits ? -1 : 1;
    }
    return in_stem(a[at]) - in_stem(b[at]);
}

static int compare_entries(const void *first, const void *second)
{
    const cli_entry *const a = first;
    const cli_entry *const b = second;
    if (a->number != b->number && a->number > 0 && b->number > 0)
        return a->number < b->number ? -1 : 1;
    const int order = cli_compare_stems(a->name, b->name);
    return order != 0 ? order : strcmp(a->path, b->path);
}

void cli_sort_listing(cli_listing *listing)
{
    if (listing->count > 1)
        qsort(listing->entries, listing->count, sizeof(cli_entry), compare_entries);
}

void cli_listing_free(cli_listing *listing)
{
    for (size_t i = 0; i < listing->count; i++)
        free(listing->entries[i].path);
    free(listing->entries);
    *listing = (cli_listing){0};
}
