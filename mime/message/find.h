/* Finding a field by its name. */
#ifndef EW_MIME_MESSAGE_FIND_H
#define EW_MIME_MESSAGE_FIND_H

#include "core/str.h"

#include <encword/mime/header.h>

/* Finds the header's first field of this name, in any letter case. */
static inline bool ew_header_find(ew_str header, const char *name, ew_field *field)
{
    for (size_t at = 0; ew_header_next(header.data, header.len, &at, field);)
        if (field->name.len > 0 && ew_str_is(field->name, name))
            return true;
    return false;
}

#endif
