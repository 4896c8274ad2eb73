#include "growth.h"

#include <encword/mime/mbox.h>

static void ignore(const ew_mbox_message *message, void *user)
{
    (void)message;
    (void)user;
}

static ew_status read_mbox(const char *input, size_t len, ew_buf *out)
{
    enum { CHUNK = 100 };
    (void)out;
    ew_mbox *mbox;
    ew_mbox_new(&(ew_mbox_options){.flags = EW_MBOX_UNQUOTE}, ignore, NULL, &mbox, NULL);
    for (size_t at = 0; at < len; at += CHUNK)
        ew_mbox_feed(mbox, input + at, len - at < CHUNK ? len - at : CHUNK, NULL);
    const ew_status status = ew_mbox_finish(mbox, NULL);
    ew_mbox_free(mbox);
    return status;
}

#define START "From \nA: b\n"

const growth_case growth_cases[] = {
    {"empty lines first", read_mbox, 5000, "", "\n", START},
    {"one long field", read_mbox, 20000, START, "a", ""},
    {"lines that could be a length", read_mbox, 1000, START, "Content-Length: 1\n", ""},
    {"false separators in a header", read_mbox, 3000, START, "From a b\n", ""},
    {"false separators in a body", read_mbox, 3000, START "\n", "From a b\n", ""},
    {"quoted lines after a separator", read_mbox, 3000, START "\nFrom \n", ">From a\n", ""},
    {"one deep quote", read_mbox, 20000, START "\n", ">", "From a\n"},
    {"lengths that reach far", read_mbox, 500, "", START "Content-Length: 9999999\n\n", ""},
    {"lengths that overlap", read_mbox, 2000, "", START "Content-Length: 5000\n\n", ""},
    {0}};
