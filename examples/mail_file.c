/* A mailer that sends one file of any size, in constant memory.
 *
 *     $ mail_file desk@example.org 'Büro, Nord <info@bücher.example>' Résumé.pdf | sendmail -t -i
 *
 * Exits with 1 if the message cannot be written, and 2 for bad usage or a missing file.
 */
#include <encword/mime.h>

#include <stdio.h>
#include <string.h>

static ew_str text_of(const char *string)
{
    return (ew_str){string, strlen(string)};
}

/* A file that is neither text nor a message is read once and in order, so it needs no seeking. */
static size_t read_file(uint64_t offset, char *to, size_t room, void *file)
{
    (void)offset;
    const size_t len = fread(to, 1, room, file);
    return ferror(file) ? EW_FILE_FAILED : len;
}

static bool write_file(const char *bytes, size_t len, void *file)
{
    return fwrite(bytes, 1, len, file) == len && fflush(file) == 0;
}

int main(int argc, char **argv)
{
    FILE *const input = argc == 4 ? fopen(argv[3], "rb") : NULL;
    if (!input) {
        fputs("usage: mail_file FROM TO FILE\n", stderr);
        return 2;
    }
    /* The fields are set by a call, not pasted into the draft, so no argument can add another. */
    const char form[] = "Subject: The file that you asked for\n\nIt is attached.\n";
    const ew_header_change fields[] = {
        {.action = EW_HEADER_SET, .name = text_of("From"), .text = text_of(argv[1])},
        {.action = EW_HEADER_SET, .name = text_of("To"), .text = text_of(argv[2])}};
    const ew_file file = {.name = text_of(argv[3]), .read = read_file, .user = input};
    const ew_compose_options options = {.write = write_file, .user = stdout};
    ew_buf draft = {0};
    ew_buf piece = {0};
    ew_error error;
    if (ew_header_edit(form, strlen(form), fields, 2, NULL, &draft, &error) != EW_OK ||
        ew_compose(draft.data, draft.len, &file, 1, &options, &piece, &error) != EW_OK)
        fprintf(stderr, "mail_file: %s\n", error.message);
    ew_buf_free(&draft);
    ew_buf_free(&piece);
    fclose(input);
    return error.status == EW_OK ? 0 : 1;
}
