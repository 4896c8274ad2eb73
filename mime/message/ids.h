/* Message ids, for the calls that read them on the way to something else. */
#ifndef EW_MIME_MESSAGE_IDS_H
#define EW_MIME_MESSAGE_IDS_H

#include <encword/mime/date.h>

/* True if an id, without its brackets, has the form that RFC 5322 section 3.6.4 lets one write.
 * `atext` is the class of the characters in an atom. */
bool ew_is_message_id(ew_str id, unsigned atext);

#endif
