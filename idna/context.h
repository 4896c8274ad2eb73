/* RFC 5892 appendix A: characters that are valid only in the right company. */
#ifndef EW_IDNA_CONTEXT_H
#define EW_IDNA_CONTEXT_H

#include "idna/label.h"

void ew_check_context_j(ew_label label, ew_verdict *verdict);
void ew_check_context_o(ew_label label, ew_verdict *verdict);

#endif
