/* CSS selectors: everything in encword::selector. core.h has the calling convention. */
#ifndef ENCWORD_SELECTOR_H
#define ENCWORD_SELECTOR_H

#include <encword/selector/edit.h>
#include <encword/selector/element.h>
#include <encword/selector/match.h>
#include <encword/selector/set.h>
#include <encword/selector/sheet.h>
#include <encword/selector/tokens.h>
#include <encword/selector/tree.h>
#include <encword/selector/write.h>

#endif
