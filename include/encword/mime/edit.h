/* Editing a message's header. */
#ifndef ENCWORD_MIME_EDIT_H
#define ENCWORD_MIME_EDIT_H

#include <encword/mime/words.h>

EW_BEGIN_C

EW_END_C

#endif
