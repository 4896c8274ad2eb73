/* Dates and message ids, as the command prints them. */
#ifndef CLI_MAIL_DATES_H
#define CLI_MAIL_DATES_H

#include <encword/core.h>

/* The record commands `date decode`, `date encode` and `ids decode`. */
ew_status cli_decode_date(const char *body, size_t len, ew_buf *out, ew_error *error);
ew_status cli_encode_date(const char *text, size_t len, ew_buf *out, ew_error *error);
ew_status cli_decode_ids(const char *body, size_t len, ew_buf *out, ew_error *error);
ew_status cli_print_ids_json(const char *body, size_t len, ew_error *error);

/* Each reads a field body, and only if that succeeds puts its JSON under `key`. */
ew_status cli_put_date(const char *key, ew_str body, ew_error *error);
ew_status cli_put_ids(const char *key, ew_str body, ew_error *error);

/* Frees the storage that reading ids keeps. */
void cli_release_ids(void);

#endif
