/* Prints a line for each message: its date, sender, subject, thread, attachments and first line.
 *
 *     $ list_maildir ~/Maildir/{cur,new}/[0-9]*
 */
#include <encword/mime.h>

#include <stdio.h>
#include <string.h>

static bool describe(const ew_message *message, ew_buf *text)
{
    const ew_part *const top = &message->parts[0];
    const ew_str sent = ew_part_raw_field(top, "Date");
    ew_date date;
    if (ew_date_parse(sent.data, sent.len, NULL, &date, NULL) == EW_OK)
        ew_date_write_rfc3339(&date, text, NULL);
    ew_buf_append(text, " | ", 3);
    ew_part_field(top, "From", NULL, text, NULL);
    ew_buf_append(text, " | ", 3);
    ew_part_field(top, "Subject", NULL, text, NULL);
    ew_buf_append(text, " | ", 3);
    /* A reply would cite the whole thread, and the first id in that names it. */
    const size_t thread = text->len;
    if (ew_reply_references(top->header.data, top->header.len, text, NULL) == EW_OK)
        text->len = thread + strcspn(text->data + thread, " ");
    ew_buf_append(text, " |", 2);
    for (const ew_part *part = top; part < top + message->count; part++)
        if (part->is_attachment && ew_buf_append(text, " ", 1) == EW_OK)
            ew_part_file_name(part, 1, text, NULL);
    ew_buf_append(text, " | ", 3);
    return ew_message_body(message, EW_BODY_TEXT, NULL, text, NULL) == EW_OK;
}

int main(int argc, char **argv)
{
    ew_message message = {0};
    int status = 0;
    for (int i = 1; i < argc; i++) {
        ew_buf bytes = {0}, text = {0}, line = {0};
        char block[4096];
        FILE *const file = fopen(argv[i], "rb");
        bool ok = file != NULL;
        while (ok && !feof(file))
            ok =
                !ew_buf_append(&bytes, block, fread(block, 1, sizeof block, file)) && !ferror(file);
        ok = ok && ew_message_parse(bytes.data, bytes.len, NULL, &message, NULL) == EW_OK &&
             describe(&message, &text) &&
             ew_printable(text.data, strcspn(text.data, "\n"), &line) == EW_OK;
        fprintf(ok ? stdout : stderr, ok ? "%s\n" : "cannot read %s\n", ok ? line.data : argv[i]);
        status = ok ? status : 1;
        if (file)
            fclose(file);
        ew_buf_free(&bytes), ew_buf_free(&text), ew_buf_free(&line);
    }
    ew_message_free(&message);
    return status;
}
