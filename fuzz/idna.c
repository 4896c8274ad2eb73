/* Domain names: the quick paths against the plain one, idempotence, display, skeleton, and ICU. */
#include "fuzz.h"

#include "tests/idna/properties.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str name = {(const char *)data, size};
    const uint8_t choice = take_byte(&name);
    ew_idna_options options = {.profile = (ew_idna_profile)(choice & 3)};
    if (choice & 4) {
        options.flags = take_byte(&name) | (uint32_t)(choice >> 5) << 8;
        options.without = take_byte(&name) & ~options.flags;
    }
    require_name_properties(name, options);
    require_agreement_with_icu(name, choice & 8);
    return 0;
}
