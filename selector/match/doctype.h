/* The mode that a doctype gives an HTML document, for the adapters. */
#ifndef EW_MATCH_DOCTYPE_H
#define EW_MATCH_DOCTYPE_H

#include <encword/selector/match.h>

/* Each string is NULL if it is missing. */
ew_tree_mode ew_doctype_mode(const char *name, const char *public_id, const char *system_id);

#endif
