/* Mail headers, domain names and selectors. Link with encword::encword. */
#ifndef ENCWORD_ENCWORD_H
#define ENCWORD_ENCWORD_H

#include <encword/display.h>
#include <encword/idna.h>
#include <encword/mime.h>
#include <encword/selector.h>

#endif
