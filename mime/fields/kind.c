/* Which fields are structured. Any other is unstructured text (RFC 5322 section 3.6.8). */
#include "core/str.h"

#include <encword/mime/header.h>

/* clang-format off */
#define ADDRESS_FIELDS(X) \
    X("apparently-to") X("approved") X("author") X("bcc") X("cc") \
    X("disposition-notification-to") X("errors-to") X("from") X("mail-followup-to") \
    X("mail-reply-to") X("reply-to") X("resent-bcc") X("resent-cc") X("resent-from") \
    X("resent-reply-to") X("resent-sender") X("resent-to") X("return-receipt-to") X("sender") \
    X("to")
#define PARAMETER_FIELDS(X) \
    X("content-disposition") X("content-type")
#define VERBATIM_FIELDS(X) \
    X("arc-authentication-results") X("arc-message-signature") X("arc-seal") X("archived-at") \
    X("authentication-results") X("auto-submitted") X("autocrypt") X("autocrypt-gossip") \
    X("content-base") X("content-id") X("content-language") X("content-length") \
    X("content-location") X("content-md5") X("content-transfer-encoding") X("date") \
    X("delivered-to") X("dkim-signature") X("domainkey-signature") X("envelope-to") \
    X("expires") X("followup-to") X("in-reply-to") X("list-archive") X("list-help") \
    X("list-owner") X("list-post") X("list-subscribe") X("list-unsubscribe") \
    X("list-unsubscribe-post") X("message-id") X("mime-version") X("newsgroups") \
    X("original-recipient") X("path") X("received") X("received-spf") X("references") \
    X("resent-date") X("resent-message-id") X("return-path") X("supersedes") X("thread-index") \
    X("x-google-dkim-signature") X("x-original-to") X("x-received") X("xref")

#define LENGTH(name) sizeof(name) - 1,
#define ADDRESSES(name) {name, EW_FIELD_ADDRESSES},
#define PARAMETERS(name) {name, EW_FIELD_PARAMETERS},
#define VERBATIM(name) {name, EW_FIELD_VERBATIM},

/* The lengths stand apart, so that memchr() finds the few names that are worth comparing. */
static const uint8_t lengths[] = {
    ADDRESS_FIELDS(LENGTH) PARAMETER_FIELDS(LENGTH) VERBATIM_FIELDS(LENGTH)};
static const struct { char name[31]; uint8_t kind; } known[] = {
    ADDRESS_FIELDS(ADDRESSES) PARAMETER_FIELDS(PARAMETERS) VERBATIM_FIELDS(VERBATIM)};
/* clang-format on */

ew_field_kind ew_field_kind_of(const char *name, size_t len)
{
    if (!name || len >= sizeof known->name)
        return EW_FIELD_UNSTRUCTURED;
    const uint8_t *const end = lengths + sizeof lengths;
    for (const uint8_t *p = lengths; (p = memchr(p, (int)len, (size_t)(end - p))); p++)
        if (ew_equal_fold(name, known[p - lengths].name, len))
            return (ew_field_kind)known[p - lengths].kind;
    return EW_FIELD_UNSTRUCTURED;
}
