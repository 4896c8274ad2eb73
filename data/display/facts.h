/* What Unicode's files say of each code point, for display and skeletons. */
#ifndef DATA_DISPLAY_FACTS_H
#define DATA_DISPLAY_FACTS_H

#include "data/idna/ucd.h"
#include "idna/display/tables.h"

typedef struct sequence {
    uint32_t chars[MAX_SEQUENCE];
    size_t len;
} sequence;

typedef struct facts {
    const char *script;            /* its short name, such as "Latn" */
    const char *script_extensions; /* short names, separated by spaces */
    const sequence *decomposition; /* the canonical one, or NULL */
    const sequence *prototype;     /* or NULL */
    const sequence *mapping;       /* NULL unless UTS #46 maps or ignores it */
    char category[3];
    uint8_t combining_class;
    ew_bidi_class bidi_class;
    bool is_allowed; /* its Identifier_Status */
    bool is_ignorable;
} facts;

void read_facts(const char *folder);
const facts *facts_of(uint32_t c);

void push(sequence *to, uint32_t c);

/* Returns the count of bytes written. */
size_t write_utf8(char *to, const sequence *text);

/* True if `c` is in a list of code points and ranges in hex, such as "02BB 01CD..01DC". */
bool is_listed(uint32_t c, const char *list);

bool is_ascii(const sequence *text);

/* True for the general categories Mn and Me. */
bool is_mark(uint32_t c);

/* From shapes.c: a form of `c` standing alone, and how it behaves among others. */
sequence form_of(uint32_t c, ew_form form);
ew_behaviour behaviour_of(uint32_t c, const sequence forms[EW_FORMS]);

/* From kinds.c. */
ew_kind kind_of(uint32_t c, const sequence forms[EW_FORMS]);
void print_home_countries(void);

#endif
