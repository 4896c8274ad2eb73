/* Matching many selectors at once. */
#ifndef ENCWORD_SELECTOR_SET_H
#define ENCWORD_SELECTOR_SET_H

#include <encword/selector/match.h>

EW_BEGIN_C

EW_END_C

#endif
