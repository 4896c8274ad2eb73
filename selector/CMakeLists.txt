ew_library(selector
  DESCRIPTION "CSS selectors: tokenizer, parser, writers, editing and matching"
  HEADERS selector.h selector/edit.h selector/tokens.h selector/tree.h selector/write.h
  SOURCES scan.c tokenizer.c number.c
          parse.c grammar.c arguments.c nth.c pseudo.c recover.c tree.c
          escape.c verbatim.c serialize.c specificity.c
          splice.c edit.c resolve.c scope.c reach.c
  PARTS core)

include(match/match.cmake OPTIONAL)
