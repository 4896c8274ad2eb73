#include "mime/fields/syntax.h"

#define IS_VISIBLE(c) ((c) > ' ' && (c) <= '~')
/* What both RFC 5322's specials and RFC 2045's tspecials hold, less the colon. */
#define IS_STRUCTURE(c)                                                                            \
    ((c) == '(' || (c) == ')' || (c) == '<' || (c) == '>' || (c) == '[' || (c) == ']' ||           \
     (c) == '@' || (c) == ',' || (c) == ';' || (c) == '\\' || (c) == '"')
#define IS_LITERAL(c) (IS_VISIBLE(c) && !IS_STRUCTURE(c))
#define IS_ATEXT(c) (IS_LITERAL(c) && (c) != ':' && (c) != '.')
#define IS_TOKEN(c) (IS_LITERAL(c) && (c) != ':' && (c) != '/' && (c) != '?' && (c) != '=')
#define IS_ATTRIBUTE(c) (IS_TOKEN(c) && (c) != '*' && (c) != '\'' && (c) != '%')
#define IS_WHITE(c) ((c) == ' ' || (c) == '\t' || (c) == '\r' || (c) == '\n')

#define CLASSES(c)                                                                                 \
    (IS_WHITE(c) * EW_WHITE | IS_ATEXT(c) * EW_ATEXT | IS_TOKEN(c) * EW_TOKEN |                    \
     IS_ATTRIBUTE(c) * EW_ATTRIBUTE | IS_LITERAL(c) * EW_LITERAL)
#define HIGH(c) EW_NON_ASCII
#define FOUR(f, c) f(c), f((c) + 1), f((c) + 2), f((c) + 3)
#define SIXTEEN(f, c) FOUR(f, c), FOUR(f, (c) + 4), FOUR(f, (c) + 8), FOUR(f, (c) + 12)
#define SIXTY_FOUR(f, c)                                                                           \
    SIXTEEN(f, c), SIXTEEN(f, (c) + 16), SIXTEEN(f, (c) + 32), SIXTEEN(f, (c) + 48)

const uint8_t ew_syntax[256] = {SIXTY_FOUR(CLASSES, 0), SIXTY_FOUR(CLASSES, 64),
                                SIXTY_FOUR(HIGH, 128), SIXTY_FOUR(HIGH, 192)};

size_t ew_skip_literal(const char *text, size_t at, size_t end)
{
    if (text[at] != '[')
        return at;
    const size_t close = ew_skip(text, at + 1, end, EW_LITERAL | EW_WHITE);
    return close < end && text[close] == ']' ? close + 1 : at;
}
