/* Which fields are structured. Any other is unstructured text (RFC 5322 section 3.6.8). */
#include "core/ascii.h"
#include "core/compiler.h"

#include <encword/mime/header.h>

typedef struct known_field {
    char name[31];
    uint8_t kind;
} known_field;

#define ADDRESSES EW_FIELD_ADDRESSES
#define PARAMETERS EW_FIELD_PARAMETERS
#define VERBATIM EW_FIELD_VERBATIM

/* In the order of their bytes. */
static const known_field known[] = {
    {"apparently-to", ADDRESSES},
    {"approved", ADDRESSES},
    {"arc-authentication-results", VERBATIM},
    {"arc-message-signature", VERBATIM},
    {"arc-seal", VERBATIM},
    {"archived-at", VERBATIM},
    {"authentication-results", VERBATIM},
    {"author", ADDRESSES},
    {"auto-submitted", VERBATIM},
    {"autocrypt", VERBATIM},
    {"autocrypt-gossip", VERBATIM},
    {"bcc", ADDRESSES},
    {"cc", ADDRESSES},
    {"content-base", VERBATIM},
    {"content-disposition", PARAMETERS},
    {"content-id", VERBATIM},
    {"content-language", VERBATIM},
    {"content-length", VERBATIM},
    {"content-location", VERBATIM},
    {"content-md5", VERBATIM},
    {"content-transfer-encoding", VERBATIM},
    {"content-type", PARAMETERS},
    {"date", VERBATIM},
    {"delivered-to", VERBATIM},
    {"disposition-notification-to", ADDRESSES},
    {"dkim-signature", VERBATIM},
    {"domainkey-signature", VERBATIM},
    {"envelope-to", VERBATIM},
    {"errors-to", ADDRESSES},
    {"expires", VERBATIM},
    {"followup-to", VERBATIM},
    {"from", ADDRESSES},
    {"in-reply-to", VERBATIM},
    {"list-archive", VERBATIM},
    {"list-help", VERBATIM},
    {"list-owner", VERBATIM},
    {"list-post", VERBATIM},
    {"list-subscribe", VERBATIM},
    {"list-unsubscribe", VERBATIM},
    {"list-unsubscribe-post", VERBATIM},
    {"mail-followup-to", ADDRESSES},
    {"mail-reply-to", ADDRESSES},
    {"message-id", VERBATIM},
    {"mime-version", VERBATIM},
    {"newsgroups", VERBATIM},
    {"original-recipient", VERBATIM},
    {"path", VERBATIM},
    {"received", VERBATIM},
    {"received-spf", VERBATIM},
    {"references", VERBATIM},
    {"reply-to", ADDRESSES},
    {"resent-bcc", ADDRESSES},
    {"resent-cc", ADDRESSES},
    {"resent-date", VERBATIM},
    {"resent-from", ADDRESSES},
    {"resent-message-id", VERBATIM},
    {"resent-reply-to", ADDRESSES},
    {"resent-sender", ADDRESSES},
    {"resent-to", ADDRESSES},
    {"return-path", VERBATIM},
    {"return-receipt-to", ADDRESSES},
    {"sender", ADDRESSES},
    {"supersedes", VERBATIM},
    {"thread-index", VERBATIM},
    {"to", ADDRESSES},
    {"x-google-dkim-signature", VERBATIM},
    {"x-original-to", VERBATIM},
    {"x-received", VERBATIM},
    {"xref", VERBATIM},
};

static int compare(const char *name, size_t len, const char *lower)
{
    for (size_t i = 0; i < len; i++) {
        const int difference = ew_lower((unsigned char)name[i]) - (unsigned char)lower[i];
        if (difference != 0 || !lower[i])
            return lower[i] ? difference : 1;
    }
    return -(unsigned char)lower[len];
}

ew_field_kind ew_field_kind_of(const char *name, size_t len)
{
    size_t low = 0;
    size_t high = name ? EW_COUNT(known) : 0;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const int order = compare(name, len, known[middle].name);
        if (order == 0)
            return (ew_field_kind)known[middle].kind;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return EW_FIELD_UNSTRUCTURED;
}
