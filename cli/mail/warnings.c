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

void cli_warn_of_defects(cli_place place, ew_field_kind kind, const ew_error *error, ew_str input)
{
    for (uint32_t rest = cli_serious_defects(kind, error->defects); rest != 0; rest &= rest - 1) {
        const uint32_t defect = rest & ~(rest - 1);
        const ew_error placeless = ew_mime_describe_defect(defect, (ew_span){0});
        /* The library gives the place of the first defect only. */
        const bool has_place = strcmp(placeless.rule, error->rule) == 0;
        ew_error warning = has_place ? *error : placeless;
        if (defect == EW_MIME_DEFECT_MALFORMED && !cli_reading.fallback_charset)
            warning.message = "bytes that are not valid in their charset are lost (if they have "
                              "no label, name it with --fallback-charset)";
        cli_report(place, &warning, has_place ? input.data : NULL, input.len);
    }
}
