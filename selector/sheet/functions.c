/* The functions that can fetch something, read the page, or hold a name. */
#include "selector/sheet/confiner.h"

ew_function ew_function_named(ew_str name)
{
    static const struct {
        char name[sizeof "-webkit-image-set"];
        uint8_t function;
    } rows[] = {{"var", EW_FUNCTION_WITH_FALLBACK},
                {"env", EW_FUNCTION_WITH_FALLBACK},
                {"inherit", EW_FUNCTION_WITH_FALLBACK},
                {"attr", EW_FUNCTION_ATTR},
                {"if", EW_FUNCTION_IF},
                {"url", EW_FUNCTION_URL},
                {"src", EW_FUNCTION_IMAGES},
                {"image", EW_FUNCTION_IMAGES},
                {"image-set", EW_FUNCTION_IMAGES},
                {"-webkit-image-set", EW_FUNCTION_IMAGES},
                {"type", EW_FUNCTION_TYPE},
                {"counter", EW_FUNCTION_COUNTER},
                {"counters", EW_FUNCTION_COUNTER},
                {"reversed", EW_FUNCTION_REVERSED},
                /* These show an element of the page, make up a name, or run old browsers' code. */
                {"element", EW_FUNCTION_UNSAFE},
                {"-moz-element", EW_FUNCTION_UNSAFE},
                {"ident", EW_FUNCTION_UNSAFE},
                {"expression", EW_FUNCTION_UNSAFE},
                {"alphaimageloader", EW_FUNCTION_UNSAFE}};
    /* Colours, sums and transforms are the commonest by far, and are spared the search. */
    if (ew_str_has_at(name, 0, "rgb") || ew_str_has_at(name, 0, "calc") ||
        ew_str_has_at(name, 0, "hsl") || ew_str_has_at(name, 0, "trans") ||
        ew_str_has_at(name, 0, "scale") || ew_str_has_at(name, 0, "color"))
        return EW_FUNCTION_PLAIN;
    const ew_keyword keyword = ew_keyword_of(name);
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        if (keyword.text[0] == rows[i].name[0] && strcmp(keyword.text, rows[i].name) == 0)
            return (ew_function)rows[i].function;
    return ew_is_dashed(name) ? EW_FUNCTION_CUSTOM : EW_FUNCTION_PLAIN;
}
