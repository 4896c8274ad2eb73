/* Lists the senders and subjects of the messages in a maildir.
 *
 *     $ list_maildir ~/Maildir
 *     Büro, Nord <info@example.org>	Café opening hours
 *
 * Exits with 1 if a message could not be read, and 2 for bad usage.
 */
#define _POSIX_C_SOURCE 200809L

#include <encword/mime.h>

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Both keep their storage from one message to the next. */
static ew_address_list senders;
static ew_buf subject;

/* The body of the first field with that name, or nothing. */
static ew_str find_field(ew_str message, const char *name)
{
    ew_field field;
    for (size_t at = 0; ew_header_next(message.data, message.len, &at, &field);)
        if (field.name.len == strlen(name) &&
            strncasecmp(field.name.data, name, field.name.len) == 0)
            return field.body;
    return (ew_str){0};
}

static void print_sender(const ew_mailbox *sender)
{
    enum {
        DOUBTFUL = EW_MIME_DEFECT_UNCLOSED | EW_MIME_DEFECT_AMBIGUOUS | EW_MIME_DEFECT_NO_DOMAIN |
                   EW_MIME_DEFECT_BAD_ADDRESS
    };
    printf("%s%s<%s>%s", sender->name.data, sender->name.len > 0 ? " " : "", sender->address.data,
           sender->defects & DOUBTFUL ? " (doubtful)" : "");
}

/* What the library decodes has no controls, so it can go to a terminal. */
static bool list_message(ew_str message)
{
    const ew_str from = find_field(message, "From");
    const ew_str title = find_field(message, "Subject");
    ew_mime_decode_options options = {.fallback_charset = "windows-1252"};
    ew_buf_clear(&subject);
    if (ew_header_charset(message.data, message.len, &options, NULL) != EW_OK ||
        ew_address_parse(from.data, from.len, &options, &senders, NULL) != EW_OK ||
        ew_mime_decode(title.data, title.len, &options, &subject, NULL) != EW_OK)
        return false;
    if (senders.count > 0)
        print_sender(&senders.items[0]);
    printf("\t%s\n", subject.data);
    return true;
}

/* A maildir's files never change, so mapping one is safe, and reads no more than its header. */
static bool list_file(int folder, const char *name)
{
    const int file = openat(folder, name, O_RDONLY | O_NONBLOCK);
    if (file < 0)
        return false;
    struct stat status;
    const size_t len = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    void *const bytes = mmap(NULL, len, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED)
        return false;
    const bool is_listed = list_message((ew_str){bytes, len});
    munmap(bytes, len);
    return is_listed;
}

static bool list_folder(const char *name)
{
    DIR *const folder = opendir(name);
    if (!folder) {
        perror(name);
        return false;
    }
    bool is_whole = true;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] != '.' && !list_file(dirfd(folder), entry->d_name)) {
            fprintf(stderr, "list_maildir: cannot read a message in %s\n", name);
            is_whole = false;
        }
    }
    closedir(folder);
    return is_whole;
}

int main(int argc, char **argv)
{
    if (argc != 2 || chdir(argv[1]) != 0) {
        fputs("usage: list_maildir MAILDIR\n", stderr);
        return 2;
    }
    const bool has_seen = list_folder("cur");
    const bool has_new = list_folder("new");
    ew_address_list_free(&senders);
    ew_buf_free(&subject);
    return has_seen && has_new ? 0 : 1;
}
