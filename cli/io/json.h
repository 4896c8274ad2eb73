/* Printing a line of JSON piece by piece, so that a long list or a deep tree needs no more memory
 * than its largest item. Jansson encodes each key and string.
 *
 *     cli_json_open_object(NULL);
 *     cli_json_open_array("output");
 *     cli_json_put_text(NULL, name);
 *     cli_json_close();
 *     cli_json_close();                   {"output": ["Desk"]}
 *
 * Every call takes the member's key, which is NULL for an item of an array and for the line itself.
 * Pieces go to cli_out, which may be flushed after any of them. So nothing can be taken back once
 * it is put, and text that is to be put must not lie in cli_out. */
#ifndef CLI_IO_JSON_H
#define CLI_IO_JSON_H

#include <encword/core.h>

#include <jansson.h>

void cli_json_open_object(const char *key);
void cli_json_open_array(const char *key);

/* Closes the innermost object or array. Closing the outermost ends the line. */
void cli_json_close(void);

/* Valid UTF-8, such as the library's output. */
void cli_json_put_text(const char *key, ew_str text);
void cli_json_put_string(const char *key, const char *string);

/* Any bytes, such as a path. Unless they are UTF-8, they are written as ew_printable() does. */
void cli_json_put_bytes(const char *key, ew_str bytes);

void cli_json_put_integer(const char *key, int64_t number);
void cli_json_put_bool(const char *key, bool value);

/* Any other value, which it takes over. */
void cli_json_put(const char *key, json_t *value);

/* Puts "defects": [...], if there are any. */
void cli_json_put_defects(uint32_t defects, const char *(*name)(uint32_t bit));

/* Gives Jansson its allocator, at the start of the program. */
void cli_json_prepare(void);

/* Frees the writer's storage, at the end of the program. */
void cli_json_release(void);

#endif
