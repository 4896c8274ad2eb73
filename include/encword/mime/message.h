/* Reading whole messages. */
#ifndef ENCWORD_MIME_MESSAGE_H
#define ENCWORD_MIME_MESSAGE_H

#include <encword/mime/words.h>

EW_BEGIN_C

EW_END_C

#endif
