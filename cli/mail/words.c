/* enc-word encode and decode. */
#include "cli/io/records.h"
#include "cli/mail/mail.h"

static unsigned encoding;
static unsigned context;

static ew_status encode(const char *text, size_t len, ew_buf *out, ew_error *error)
{
    return cli_encode(ew_mime_encode, (ew_str){text, len}, out, error);
}

static ew_status decode(const char *body, size_t len, ew_buf *out, ew_error *error)
{
    const bool has_options = cli_reading.flags || cli_reading.fallback_charset;
    return ew_mime_decode(body, len, has_options ? &cli_reading : NULL, out, error);
}

static void warn(const ew_error *error, ew_str body)
{
    cli_warn_of_defects(cli_record_place, EW_FIELD_UNSTRUCTURED, error, body);
}

static bool prepare_encode(void)
{
    cli_writing.encoding = (ew_mime_encoding)encoding;
    cli_writing.context = (ew_mime_context)context;
    return cli_prepare_writing();
}

static const cli_option encode_table[] = {
    CLI_WRITING_OPTIONS,
    {"encoding", 0, "auto|b|q", "the encoding of words; auto takes the shorter",
     .choice = &encoding},
    {"context", 0, "text|phrase|comment", "where the result will stand", .choice = &context},
    {"replace-controls", 0, NULL, "turn controls and line breaks into spaces",
     .flags = &cli_writing.flags, .flag = EW_MIME_REPLACE_CONTROLS},
    {0}};

static const cli_option decode_table[] = {CLI_READING_OPTIONS, {0}};

const cli_command cli_word_commands[] = {
    {"encode", "[TEXT...]", "Write text as a header field body (RFC 2047)",
     "$ enc-word encode --field Subject 'Café opening hours'\n"
     "Subject: =?utf-8?B?Q2Fmw6k=?= opening hours\n"
     "$ enc-word encode --context phrase 'Sales, East'\n"
     "\"Sales, East\"\n",
     encode_table, prepare_encode, .to_text = encode},
    {"decode", "[BODY...]", "Read a header field body as text",
     "$ enc-word decode '=?iso-8859-1?Q?Caf=E9?= opening hours'\n"
     "Café opening hours\n"
     "$ enc-word decode --json '=?utf-8?B?w6k?='\n"
     "{\"output\": \"é\", \"defects\": [\"base64\"]}\n",
     decode_table, cli_prepare_reading, .to_text = decode, .line_rules = CLI_JOIN_FOLDS,
     .defect_name = ew_mime_defect_name, .warn = warn},
    {0}};
