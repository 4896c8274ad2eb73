/* enc-word encode and decode. */
#include "command.h"
#include "output.h"
#include "report.h"

#include <encword/mime.h>

static ew_mime_encode_options encode_options;
static ew_mime_decode_options decode_options;
static unsigned encoding;
static unsigned context;
static uint32_t no_fold;

__attribute__((noinline)) static ew_status encode_field(const char *text, size_t len, ew_buf *out,
                                                        ew_error *error)
{
    const size_t mark = out->len;
    cli_put_string(out, encode_options.field);
    cli_put_string(out, ": ");
    const ew_status status = ew_mime_encode(text, len, &encode_options, out, error);
    if (status != EW_OK)
        out->len = mark;
    return status;
}

static ew_status encode(const char *text, size_t len, ew_buf *out, ew_error *error)
{
    if (encode_options.field && *encode_options.field)
        return encode_field(text, len, out, error);
    return ew_mime_encode(text, len, &encode_options, out, error);
}

static ew_status decode(const char *body, size_t len, ew_buf *out, ew_error *error)
{
    const bool has_options = decode_options.flags || decode_options.fallback_charset;
    return ew_mime_decode(body, len, has_options ? &decode_options : NULL, out, error);
}

/* The library judges the options, on an empty record. */
static bool accepts_options(ew_status (*call)(const char *, size_t, ew_buf *, ew_error *),
                            const char *charset)
{
    ew_buf out = {0};
    ew_error error;
    const ew_status status = call(NULL, 0, &out, &error);
    ew_buf_free(&out);
    if (status != EW_OK)
        cli_complain("%s: \"%s\"", error.message,
                     status == EW_ERR_ARGUMENT ? encode_options.field : charset);
    return status == EW_OK;
}

static bool prepare_encode(void)
{
    encode_options.encoding = (ew_mime_encoding)encoding;
    encode_options.context = (ew_mime_context)context;
    encode_options.folding = no_fold                       ? EW_MIME_FOLD_NONE
                             : cli_shared.flags & CLI_CRLF ? EW_MIME_FOLD_CRLF
                                                           : EW_MIME_FOLD_LF;
    return accepts_options(encode, encode_options.charset);
}

static bool prepare_decode(void)
{
    return accepts_options(decode, decode_options.fallback_charset);
}

static const cli_option encode_table[] = {
    {"field", 0, "NAME", "print \"NAME: \" first; without it, room is left for Subject",
     .text = &encode_options.field},
    {"encoding", 0, "auto|b|q", "the encoding of words; auto takes the shorter",
     .choice = &encoding},
    {"charset", 0, "LABEL", "the charset of words, by default UTF-8",
     .text = &encode_options.charset},
    {"context", 0, "text|phrase|comment", "where the result will stand", .choice = &context},
    {"crlf", 0, NULL, "end lines with CRLF, as on the wire", .flags = &cli_shared.flags,
     .flag = CLI_CRLF},
    {"no-fold", 0, NULL, "write one line, however long", .flags = &no_fold, .flag = 1},
    {"keep-words", 0, NULL, "pass valid encoded-words on as they are",
     .flags = &encode_options.flags, .flag = EW_MIME_KEEP_WORDS},
    {"replace-controls", 0, NULL, "turn controls and line breaks into spaces",
     .flags = &encode_options.flags, .flag = EW_MIME_REPLACE_CONTROLS},
    {0}};

static const cli_option decode_table[] = {
    {"strict", 0, NULL, "refuse what would otherwise be repaired", .flags = &decode_options.flags,
     .flag = EW_MIME_STRICT},
    {"fallback-charset", 0, "LABEL", "the charset of unencoded text that is not UTF-8",
     .text = &decode_options.fallback_charset},
    {0}};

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
     decode_table, prepare_decode, .to_text = decode, .line_rules = CLI_JOIN_FOLDS,
     .defect_name = ew_mime_defect_name},
    {0}};
