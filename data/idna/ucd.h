/* Reading Unicode's data files (UAX #44 section 4.2). Any fault ends the program with a message. */
#ifndef DATA_IDNA_UCD_H
#define DATA_IDNA_UCD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CODE_POINTS = 0x110000, MAX_FIELDS = 16, MAX_SEQUENCE = 32 };

/* One code point of a line. Fields are trimmed, and those that the line lacks are empty. */
typedef void ucd_reader(uint32_t code_point, const char *const fields[MAX_FIELDS]);

/* Calls `reader` for each code point that the file lists, alone or in a range. */
void ucd_read(const char *folder, const char *name, ucd_reader *reader);

/* Calls `reader` for each line that has fields, in a file that is not about code points. */
typedef void ucd_line_reader(const char *const fields[MAX_FIELDS]);
void ucd_read_lines(const char *folder, const char *name, ucd_line_reader *reader);

/* The version that the files read so far state. They must agree. */
const char *ucd_version(void);

/* Reads code points separated by spaces, and returns their count. */
size_t ucd_sequence(const char *field, uint32_t sequence[MAX_SEQUENCE]);

/* True if `value` is among the `words`, which are separated by spaces. */
bool ucd_is(const char *value, const char *words);

/* Ends the program unless `condition` holds, naming the line being read, if any. */
void require(bool condition, const char *complaint);

#endif
