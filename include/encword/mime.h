/* International text in mail headers. Link with encword::mime. */
#ifndef ENCWORD_MIME_H
#define ENCWORD_MIME_H

#include <encword/mime/addresses.h>
#include <encword/mime/charset.h>
#include <encword/mime/compose.h>
#include <encword/mime/date.h>
#include <encword/mime/defects.h>
#include <encword/mime/edit.h>
#include <encword/mime/header.h>
#include <encword/mime/mbox.h>
#include <encword/mime/message.h>
#include <encword/mime/params.h>
#include <encword/mime/transfer.h>
#include <encword/mime/words.h>

#endif
