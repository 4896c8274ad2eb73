/* Lists of names come as URLs, addresses, hosts files and spreadsheets. Taking the name out of one
 * is the caller's job, so the message for such a record says which part to pass. */
#include "cli/idna/names.h"

#include <string.h>

static bool is_among(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

/* The count of bytes at the start that are in `set`, or with `are_in` false that are not. */
static size_t span(ew_str text, const char *set, bool are_in)
{
    size_t len = 0;
    while (len < text.len && is_among(text.data[len], set) == are_in)
        len++;
    return len;
}

static bool has(ew_str text, char c)
{
    return memchr(text.data, c, text.len) != NULL;
}

/* True if the record starts with an IPv4 or IPv6 address and a blank. */
static bool is_hosts_line(ew_str record)
{
    const ew_str word = {record.data, span(record, " \t", false)};
    const bool is_ipv4 = span(word, "0123456789.", true) == word.len && has(word, '.');
    const bool is_ipv6 = span(word, "0123456789abcdefABCDEF:", true) == word.len && has(word, ':');
    return word.len < record.len && (is_ipv4 || is_ipv6);
}

const char *cli_name_hint(ew_str record, const ew_error *error)
{
    if (error->status != EW_ERR_DOMAIN || record.len == 0)
        return NULL;
    if (is_hosts_line(record))
        return "this looks like a line of a hosts file; pass only the name after the IP address";
    const size_t first_sign = span(record, ",;\t\"/?@", false);
    if (first_sign == record.len)
        return has(record, ':') ? "this looks like a host and a port; pass only the host name"
                                : NULL;
    const bool has_named_address = has(record, '<') && has(record, '@');
    if (record.data[first_sign] == '@' || has_named_address)
        return "this looks like a mail address; pass only the domain after the @";
    if (is_among(record.data[first_sign], "/?"))
        return "this looks like a URL; pass only its host name";
    return "this looks like a CSV row; pass only the column that has the name";
}
