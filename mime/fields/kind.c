/* Which kind each field has. The names are the mail and MIME fields of IANA's Message Headers
 * registry and a few common others; their kinds are model-labelled. Any other field is unstructured
 * text (RFC 5322 section 3.6.8). */
#include "core/str.h"

#include <encword/mime/header.h>

/* clang-format off */
#define FIELDS(X) \
    X("apparently-to", ADDRESSES) X("approved", ADDRESSES) X("author", ADDRESSES) \
    X("bcc", ADDRESSES) X("cc", ADDRESSES) X("disposition-notification-to", ADDRESSES) \
    X("errors-to", ADDRESSES) X("from", ADDRESSES) X("mail-followup-to", ADDRESSES) \
    X("mail-reply-to", ADDRESSES) X("mmhs-authorizing-users", ADDRESSES) \
    X("mmhs-exempted-address", ADDRESSES) X("original-from", ADDRESSES) \
    X("originator-return-address", ADDRESSES) X("reply-to", ADDRESSES) X("resent-bcc", ADDRESSES) \
    X("resent-cc", ADDRESSES) X("resent-from", ADDRESSES) X("resent-reply-to", ADDRESSES) \
    X("resent-sender", ADDRESSES) X("resent-to", ADDRESSES) X("return-receipt-to", ADDRESSES) \
    X("sender", ADDRESSES) X("to", ADDRESSES) X("x-original-from", ADDRESSES) \
    X("x400-originator", ADDRESSES) X("x400-recipients", ADDRESSES) \
    \
    X("content-disposition", PARAMETERS) X("content-type", PARAMETERS) \
    \
    X("keywords", KEYWORDS) \
    \
    X("list-id", LIST_ID) \
    \
    X("content-location", URI) \
    \
    X("return-path", PATH) \
    \
    X("date", DATE) X("deferred-delivery", DATE) X("delivery-date", DATE) X("expires", DATE) \
    X("expiry-date", DATE) X("latest-delivery-time", DATE) X("reply-by", DATE) \
    X("resent-date", DATE) \
    \
    X("content-id", IDS) X("in-reply-to", IDS) X("message-id", IDS) X("obsoletes", IDS) \
    X("original-message-id", IDS) X("references", IDS) X("resent-message-id", IDS) \
    X("supersedes", IDS) \
    \
    X("accept-language", STRUCTURED) X("alternate-recipient", STRUCTURED) \
    X("arc-authentication-results", STRUCTURED) X("archived-at", STRUCTURED) \
    X("authentication-results", STRUCTURED) X("auto-submitted", STRUCTURED) \
    X("autoforwarded", STRUCTURED) X("autosubmitted", STRUCTURED) X("cfbl-address", STRUCTURED) \
    X("cfbl-feedback-id", STRUCTURED) X("content-base", STRUCTURED) \
    X("content-duration", STRUCTURED) X("content-language", STRUCTURED) \
    X("content-return", STRUCTURED) X("content-transfer-encoding", STRUCTURED) \
    X("content-translation-type", STRUCTURED) X("conversion", STRUCTURED) \
    X("conversion-with-loss", STRUCTURED) X("delivered-to", STRUCTURED) \
    X("disclose-recipients", STRUCTURED) X("disposition-notification-options", STRUCTURED) \
    X("dl-expansion-history", STRUCTURED) X("ediint-features", STRUCTURED) \
    X("encoding", STRUCTURED) X("encrypted", STRUCTURED) X("final-recipient", STRUCTURED) \
    X("generate-delivery-report", STRUCTURED) X("importance", STRUCTURED) \
    X("incomplete-copy", STRUCTURED) X("jabber-id", STRUCTURED) X("language", STRUCTURED) \
    X("list-archive", STRUCTURED) X("list-help", STRUCTURED) X("list-owner", STRUCTURED) \
    X("list-post", STRUCTURED) X("list-subscribe", STRUCTURED) X("list-unsubscribe", STRUCTURED) \
    X("list-unsubscribe-post", STRUCTURED) X("message-context", STRUCTURED) \
    X("message-type", STRUCTURED) X("mime-version", STRUCTURED) X("mt-priority", STRUCTURED) \
    X("original-recipient", STRUCTURED) X("prevent-nondelivery-report", STRUCTURED) \
    X("priority", STRUCTURED) X("received-spf", STRUCTURED) \
    X("require-recipient-valid-since", STRUCTURED) X("sensitivity", STRUCTURED) \
    X("solicitation", STRUCTURED) X("tls-report-domain", STRUCTURED) \
    X("tls-report-submitter", STRUCTURED) X("tls-required", STRUCTURED) \
    X("x-archived-at", STRUCTURED) \
    \
    X("arc-message-signature", VERBATIM) X("arc-seal", VERBATIM) X("autocrypt", VERBATIM) \
    X("autocrypt-gossip", VERBATIM) X("content-alternative", VERBATIM) \
    X("content-features", VERBATIM) X("content-length", VERBATIM) X("content-md5", VERBATIM) \
    X("dkim-signature", VERBATIM) X("domainkey-signature", VERBATIM) X("envelope-to", VERBATIM) \
    X("followup-to", VERBATIM) X("newsgroups", VERBATIM) \
    X("original-encoded-information-types", VERBATIM) X("path", VERBATIM) \
    X("pics-label", VERBATIM) X("received", VERBATIM) X("sio-label", VERBATIM) \
    X("sio-label-history", VERBATIM) X("thread-index", VERBATIM) X("vbr-info", VERBATIM) \
    X("x-face", VERBATIM) X("x-google-dkim-signature", VERBATIM) X("x-original-to", VERBATIM) \
    X("x-received", VERBATIM) X("xref", VERBATIM)

/* One byte from a name's length and its two ends, in any letter case. Few names share one. */
#define KEY_OF(name, len) \
    (uint8_t)((len) * 29 + ((uint8_t)(name)[0] | 0x20U) * 7 + ((uint8_t)(name)[(len) - 1] | 0x20U))

#define KEY(name, kind) KEY_OF(name, sizeof(name) - 1),
#define ROW(name, kind) {name, sizeof(name) - 1, EW_FIELD_##kind},

/* The keys stand apart, so that memchr() finds the rows that are worth comparing. */
static const uint8_t keys[] = {FIELDS(KEY)};
static const struct { char name[38]; uint8_t len; uint8_t kind; } rows[] = {FIELDS(ROW)};
/* clang-format on */

/* RFC 2156 and RFC 6477 define whole families of structured fields. */
static ew_field_kind kind_of_family(ew_str name)
{
    if (ew_str_starts_with(name, EW_STR("mmhs-"), true) ||
        ew_str_starts_with(name, EW_STR("x400-"), true))
        return EW_FIELD_STRUCTURED;
    if (ew_str_starts_with(name, EW_STR("discarded-x400-"), true))
        return EW_FIELD_VERBATIM;
    return EW_FIELD_UNSTRUCTURED;
}

ew_field_kind ew_field_kind_of(const char *name, size_t len)
{
    if (!name || len == 0)
        return EW_FIELD_UNSTRUCTURED;
    const uint8_t key = KEY_OF(name, len);
    const uint8_t *const end = keys + sizeof keys;
    for (const uint8_t *p = keys; (p = memchr(p, key, (size_t)(end - p))); p++) {
        const size_t row = (size_t)(p - keys);
        if (rows[row].len == len && ew_equal_fold(name, rows[row].name, len))
            return (ew_field_kind)rows[row].kind;
    }
    return kind_of_family((ew_str){name, len});
}
