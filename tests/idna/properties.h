/* What must hold for any name, for the seeded tests and the fuzz harness alike. */
#ifndef TESTS_IDNA_PROPERTIES_H
#define TESTS_IDNA_PROPERTIES_H

#include <encword/idna.h>

/* Prints the property that the name breaks and aborts, if there is one. The options are valid. */
void require_name_properties(ew_str name, ew_idna_options options);

/* The same for agreement with ICU. False if ICU is no judge of this name. */
bool require_agreement_with_icu(ew_str name, bool is_transitional);

/* True if ICU's data gives the code point our mapping and the properties that IDNA reads. */
bool icu_knows_alike(uint32_t code_point);

#endif
