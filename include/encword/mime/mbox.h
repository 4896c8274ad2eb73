/* Finding the messages in an mbox. */
#ifndef ENCWORD_MIME_MBOX_H
#define ENCWORD_MIME_MBOX_H

#include <encword/mime/words.h>

EW_BEGIN_C

EW_END_C

#endif
