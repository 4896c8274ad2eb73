/* Dates and message ids. */
#ifndef ENCWORD_MIME_DATE_H
#define ENCWORD_MIME_DATE_H

#include <encword/mime/words.h>

EW_BEGIN_C

EW_END_C

#endif
