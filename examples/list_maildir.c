/* Prints a line for each file that it is given, such as those in a maildir's "cur" and "new": the
 * message's date, sender, subject, thread, attachments and first line. */
#include <encword/mime.h>

#include <stdio.h>
#include <string.h>

static bool add(ew_buf *line, const char *text)
{
    return ew_buf_append(line, text, strlen(text)) == EW_OK;
}

static bool describe(const ew_message *message, ew_buf *line)
{
    const ew_part *const top = &message->parts[0];
    const ew_str sent = ew_part_raw_field(top, "Date");
    ew_date date;
    ew_error from;
    bool ok = ew_date_parse(sent.data, sent.len, NULL, &date, NULL) != EW_OK ||
              ew_date_write_rfc3339(&date, line, NULL) == EW_OK;
    ok = ok && add(line, " | ") && ew_part_field(top, "From", NULL, line, &from) == EW_OK;
    ok = ok && add(line, from.defects & EW_MIME_UNTRUSTED_MAILBOX ? " (doubtful) | " : " | ");
    ok = ok && ew_part_field(top, "Subject", NULL, line, NULL) == EW_OK && add(line, " | ");
    const size_t thread = line->len; /* it is named by the first id that a reply would cite */
    if (!ok || ew_reply_references(top->header.data, top->header.len, line, NULL) != EW_OK)
        return false;
    line->len = thread + strcspn(line->data + thread, " ");
    ok = add(line, " |");
    for (const ew_part *part = top; ok && part < top + message->count; part++)
        if (part->is_attachment)
            ok = add(line, " ") && ew_part_file_name(part, 1, line, NULL) == EW_OK;
    return ok && add(line, " | ") && !ew_message_body(message, EW_BODY_TEXT, NULL, line, NULL);
}

int main(int argc, char **argv)
{
    int status = 0;
    for (int i = 1; i < argc; i++) {
        ew_message message = {0};
        ew_buf bytes = {0};
        ew_buf line = {0};
        FILE *const file = fopen(argv[i], "rb");
        bool ok = file != NULL;
        for (char block[4096]; ok && !feof(file); ok = ok && !ferror(file))
            ok = ew_buf_append(&bytes, block, fread(block, 1, sizeof block, file)) == EW_OK;
        ok = ok && ew_message_parse(bytes.data, bytes.len, NULL, &message, NULL) == EW_OK;
        ok = ok && describe(&message, &line);
        ew_buf_clear(&bytes); /* it now takes the first line, made safe for a terminal */
        ok = ok && ew_printable(line.data, strcspn(line.data, "\n"), &bytes) == EW_OK;
        (void)(ok ? puts(bytes.data) : fprintf(stderr, "cannot list %s\n", argv[i]));
        status = ok ? status : 1;
        if (file)
            (void)fclose(file);
        ew_message_free(&message);
        ew_buf_free(&bytes);
        ew_buf_free(&line);
    }
    return status;
}
