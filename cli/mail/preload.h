/* Reading the headers of a folder's files ahead of their turn, on two threads. */
#ifndef CLI_MAIL_PRELOAD_H
#define CLI_MAIL_PRELOAD_H

#include "cli/mail/listing.h"
#include "cli/mail/mailfile.h"

typedef struct cli_preloader cli_preloader;

/* Starts on a listing of the open `folder`. Neither may change until the preloader is stopped. */
cli_preloader *cli_start_preloading(int folder, const cli_listing *listing, cli_file_origin origin);

/* What cli_plain_header() finds in the listing's next entry, which lasts until the next call. If
 * `data` is NULL the entry must be read in the ordinary way, which also reports any fault. */
ew_str cli_next_preloaded(cli_preloader *preloader);

/* Frees the preloader, once every entry has been asked for. */
void cli_stop_preloading(cli_preloader *preloader);

#endif
