#include "cli/select/page.h"

#include "cli/io/output.h"

#include <encword/mime.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool cli_refuse_page(cli_page *page, const char *rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(page->message, sizeof page->message, format, arguments);
    va_end(arguments);
    page->rule = rule;
    return false;
}

void cli_decode_page(cli_page *page, const char *label, size_t len)
{
    static const ew_charset_options web = {.flags = EW_CHARSET_WEB};
    ew_error error;
    ew_buf_clear(&page->text);
    cli_must(
        ew_charset_decode(label, strlen(label), page->bytes.data, len, &web, &page->text, &error));
    page->misread_as = error.defects & EW_MIME_DEFECT_MALFORMED ? label : NULL;
}

double cli_page_seconds(const cli_page *page)
{
    return 0.5 + (double)page->bytes.len / 1e6;
}

ew_str cli_tree_string(ew_str string)
{
    if (string.len == EW_TREE_FAILED)
        cli_out_of_memory();
    return string;
}
