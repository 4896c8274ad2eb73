/* Writes the header of a message to an international recipient, ready for SMTP.
 *
 *     $ address_message 'Büro, Nord' info@bücher.example 'Grüße'
 *     To: =?utf-8?B?QsO8cm8s?= Nord <info@xn--bcher-kva.example>
 *     Subject: =?utf-8?B?R3LDvMOfZQ==?=
 *
 * Exits with 1 if the header cannot be written, and 2 for bad usage.
 */
#include <encword/mime.h>

#include <stdio.h>
#include <string.h>

static ew_str text_of(const char *string)
{
    return (ew_str){string, strlen(string)};
}

/* A domain always has an ASCII form, but a local part has none. */
static ew_status write_recipient(const ew_mailbox *recipient, ew_buf *out, ew_error *error)
{
    ew_mime_encode_options options = {.field = "To"};
    const ew_status status = ew_address_write(recipient, 1, &options, out, error);
    if (status != EW_ERR_SMTPUTF8)
        return status;
    fputs("address_message: this message must be sent with SMTPUTF8\n", stderr);
    options.flags = EW_MIME_SMTPUTF8;
    return ew_address_write(recipient, 1, &options, out, error);
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: address_message NAME ADDRESS SUBJECT\n", stderr);
        return 2;
    }
    const ew_mailbox recipient = {.name = text_of(argv[1]), .address = text_of(argv[2])};
    ew_buf to = {0};
    ew_buf subject = {0};
    ew_error error;
    if (write_recipient(&recipient, &to, &error) == EW_OK &&
        ew_mime_encode(argv[3], strlen(argv[3]), NULL, &subject, &error) == EW_OK)
        printf("To: %s\r\nSubject: %s\r\n", to.data, subject.data);
    else
        fprintf(stderr, "address_message: %s\n", error.message);
    ew_buf_free(&to);
    ew_buf_free(&subject);
    return error.status == EW_OK ? 0 : 1;
}
