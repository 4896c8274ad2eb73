/* Whole style sheets. */
#ifndef ENCWORD_SELECTOR_SHEET_H
#define ENCWORD_SELECTOR_SHEET_H

#include <encword/selector/edit.h>

EW_BEGIN_C

EW_END_C

#endif
