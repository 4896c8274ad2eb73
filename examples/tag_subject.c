/* A mail filter that tags the Subject and records its verdict. No other byte changes.
 *
 *     $ tag_subject '[SPAM] ' < message.eml
 *
 * Exits with 1, and prints nothing, if it cannot do that; and with 2 for bad usage.
 */
#include <encword/mime.h>

#include <stdio.h>
#include <string.h>

static ew_str text_of(const char *string)
{
    return (ew_str){string, strlen(string)};
}

static bool read_all(FILE *file, ew_buf *out)
{
    char piece[65536];
    while (!feof(file) && !ferror(file))
        if (ew_buf_append(out, piece, fread(piece, 1, sizeof piece, file)) != EW_OK)
            return false;
    return !ferror(file);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: tag_subject TAG < MESSAGE\n", stderr);
        return 2;
    }
    /* Setting the verdict also removes any that the sender has forged. */
    const ew_header_change changes[] = {
        {.action = EW_HEADER_PREFIX, .name = text_of("Subject"), .text = text_of(argv[1])},
        {.action = EW_HEADER_SET, .name = text_of("X-Spam-Flag"), .text = text_of("YES")}};
    ew_buf message = {0};
    ew_buf tagged = {0};
    ew_error error = {.message = "the message could not be read"};
    bool ok = read_all(stdin, &message) &&
              ew_header_edit(message.data, message.len, changes, 2, NULL, &tagged, &error) == EW_OK;
    if (ok)
        ok = fwrite(tagged.data, 1, tagged.len, stdout) == tagged.len && fflush(stdout) == 0;
    else
        fprintf(stderr, "tag_subject: %s\n", error.message);
    ew_buf_free(&message);
    ew_buf_free(&tagged);
    return ok ? 0 : 1;
}
