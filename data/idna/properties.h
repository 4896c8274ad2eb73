/* The properties that IDNA needs, gathered from Unicode's files, before any packing. */
#ifndef DATA_IDNA_PROPERTIES_H
#define DATA_IDNA_PROPERTIES_H

#include "ucd.h"

typedef struct character {
    uint32_t traits;  /* its own, as in idna/tables.h */
    uint32_t mapping; /* EW_MAPPED: the target. EW_EXPANDS, EW_DEVIATION: a place in `expansions` */
    uint32_t parts[2];
    uint8_t combining_class;
    bool never_composed;
    bool has_status;
} character;

typedef struct properties {
    character characters[CODE_POINTS];
    uint32_t expansions[UINT16_MAX];
    size_t expansions_len;
} properties;

/* Reads the files in `folder`. The result is static. */
const properties *read_properties(const char *folder);

#endif
