/* Finding a page's charset and decoding it. A charset is a static name, or NULL for none. */
#ifndef EW_PAGE_ENCODING_H
#define EW_PAGE_ENCODING_H

#include "page/page.h"

/* The charset that a browser means by a label. */
const char *ew_page_charset_named(ew_str label);

/* The same for a label inside the page, which could not have been read if it were UTF-16. */
const char *ew_page_declared_charset(ew_str label);

/* The charset that nothing in the page can change: that of a byte order mark, or of the caller, or
 * of "<?x" in UTF-16. It refuses a page in UTF-32, or in UTF-16 with none of those. */
const char *ew_page_certain_charset(ew_page_reader *reader);

/* The label in the `content` of a <meta>, and in an XML declaration. Empty if there is none. */
ew_str ew_page_content_label(ew_str content);
ew_str ew_page_declaration_label(ew_str bytes);

/* The page as UTF-8, with no byte order mark. It sets the page's `charset` and the reader's defects
 * afresh, and may refuse the page for want of memory. */
ew_str ew_page_decode(ew_page_reader *reader, const char *charset);

#endif
