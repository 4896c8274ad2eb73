/* Reads lines of "LABEL HEX", and prints the UTF-8 that each is on the web, in hex. */
#include "core/ascii.h"

#include <encword/mime.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void)
{
    const ew_charset_options web = {.flags = EW_CHARSET_WEB};
    ew_buf out = {0};
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        const size_t label_len = strcspn(line, " ");
        char bytes[sizeof line];
        size_t len = 0;
        for (int byte; (byte = ew_hex_pair(line + label_len + 1 + 2 * len, 2)) >= 0;)
            bytes[len++] = (char)byte;
        ew_buf_clear(&out);
        if (ew_charset_decode(line, label_len, bytes, len, &web, &out, NULL) != EW_OK)
            return EXIT_FAILURE;
        for (size_t i = 0; i < out.len; i++)
            printf("%02x", (unsigned char)out.data[i]);
        putchar('\n');
    }
    ew_buf_free(&out);
    return EXIT_SUCCESS;
}
