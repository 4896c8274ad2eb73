/* Warning of what decoding a field has lost, or has left in doubt. */
#include "cli/mail/mail.h"

#include <string.h>

uint32_t cli_serious_defects(ew_field_kind kind, uint32_t defects)
{
    enum {
        LOSES_TEXT = EW_MIME_DEFECT_MALFORMED | EW_MIME_DEFECT_CONTROL,
        IS_AMBIGUOUS = EW_MIME_DEFECT_UNCLOSED | EW_MIME_DEFECT_AMBIGUOUS |
                       EW_MIME_DEFECT_BAD_ADDRESS | EW_MIME_DEFECT_ADDRESS_IN_NAME |
                       EW_MIME_DEFECT_WORD_IN_ADDRESS | EW_MIME_DEFECT_BAD_PARAMETER |
                       EW_MIME_DEFECT_SECTIONS | EW_MIME_DEFECT_DUPLICATE |
                       EW_MIME_DEFECT_AMBIGUOUS_PARAMETER
    };
    uint32_t serious = LOSES_TEXT | IS_AMBIGUOUS;
    /* Right-to-left prose has its uses for an override, but it disguises a file or an address. */
    if (kind == EW_FIELD_PARAMETERS || kind == EW_FIELD_ADDRESSES)
        serious |= EW_MIME_DEFECT_BIDI_OVERRIDE;
    return defects & serious;
}

static const char *advice_on(uint32_t defect)
{
    if (defect == EW_MIME_DEFECT_MALFORMED && !cli_reading.fallback_charset)
        return "if the text has no label, name its charset with --fallback-charset";
    return NULL;
}

void cli_warn_of_defects(cli_place place, ew_field_kind kind, const ew_error *error, ew_str input)
{
    for (uint32_t rest = cli_serious_defects(kind, error->defects); rest != 0; rest &= rest - 1) {
        const uint32_t defect = rest & ~(rest - 1);
        /* The library gives the place of the first defect only, so any other blames all. */
        ew_error warning = ew_mime_describe_defect(defect, (ew_span){0, input.len});
        if (strcmp(warning.rule, error->rule) == 0)
            warning = *error;
        cli_report_fault(&(cli_fault){place, &warning, input, advice_on(defect)});
    }
}
