/* What a Content-Transfer-Encoding field calls each encoding (RFC 2045 section 6.1). */
#ifndef EW_MIME_TRANSFER_NAMES_H
#define EW_MIME_TRANSFER_NAMES_H

#include "core/str.h"

#define EW_BASE64_NAME "base64"
#define EW_QUOTED_PRINTABLE_NAME "quoted-printable"

/* Section 6.2: these three say that nothing has been encoded. */
static inline bool ew_is_identity_name(ew_str name)
{
    return ew_str_is(name, "7bit") || ew_str_is(name, "8bit") || ew_str_is(name, "binary");
}

#endif
