/* The names in a folder, in the order that people expect. */
#ifndef CLI_MAIL_LISTING_H
#define CLI_MAIL_LISTING_H

#include <encword/core.h>

typedef enum cli_entry_kind { CLI_ENTRY_FILE, CLI_ENTRY_FOLDER, CLI_ENTRY_SPECIAL } cli_entry_kind;

typedef struct cli_entry {
    char *path;       /* from the folder that the listing is of, such as "cur/1:2,S" */
    const char *name; /* the last part of that */
    cli_entry_kind kind;
    uint64_t number; /* that the name starts with, such as a maildir's time of delivery; or 0 */
} cli_entry;

/* Zeroed is empty. */
typedef struct cli_listing {
    cli_entry *entries;
    size_t count;
    size_t capacity;
} cli_listing;

/* Adds what is in the open `folder` itself, or in the subfolder `part`, which ends in a slash. It
 * leaves out the indexes of mail programs and deleted MH messages. Returns 0, or an errno value. */
int cli_list_folder(cli_listing *listing, int folder, const char *part);

/* Compares names up to any ":", which starts a maildir's flags. Numbers compare by their value, so
 * "9" comes before "10". */
int cli_compare_stems(const char *a, const char *b);

/* Sorts by the stems of the names, and then by the paths. */
void cli_sort_listing(cli_listing *listing);

void cli_listing_free(cli_listing *listing);

#endif
