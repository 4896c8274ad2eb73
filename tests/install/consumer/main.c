/* Both C and C++. */
#ifdef WITH_MIME
#include <encword/encword.h>
#else
#include <encword/display.h>
#include <encword/selector.h>
#endif

#include <stdio.h>
#include <string.h>

int main(void)
{
    char stack[64];
    ew_buf out = EW_BUF_ON(stack);
    ew_selector *selector = NULL;
    if (!ew_display_defect_name(EW_DISPLAY_DEFECT_LOOKS_LATIN))
        return 1;
    if (ew_selector_parse("a > b", 5, NULL, &selector, NULL) != EW_OK ||
        ew_idna_to_ascii("bücher.example", strlen("bücher.example"), NULL, &out, NULL) != EW_OK)
        return 1;
#ifdef WITH_MIME
    const char *const body = "=?euc-kr?B?IMi4wMc=?=";
    if (ew_mime_decode(body, strlen(body), NULL, &out, NULL) != EW_OK)
        return 1;
#endif
    puts(out.data);
    ew_selector_free(selector);
    ew_buf_free(&out);
    return 0;
}
