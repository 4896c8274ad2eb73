/* The transfer encodings. */
#ifndef ENCWORD_MIME_TRANSFER_H
#define ENCWORD_MIME_TRANSFER_H

#include <encword/mime/words.h>

EW_BEGIN_C

EW_END_C

#endif
