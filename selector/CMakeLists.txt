ew_library(selector
  DESCRIPTION "CSS selectors: tokenizer, parser, writers, editing and matching"
  HEADERS selector.h selector/tokens.h selector/tree.h
  SOURCES arguments.c grammar.c nth.c number.c parse.c pseudo.c recover.c scan.c tokenizer.c tree.c
  PARTS core)

include(match/match.cmake OPTIONAL)
