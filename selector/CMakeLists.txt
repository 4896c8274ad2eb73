ew_library(selector
  DESCRIPTION "CSS selectors: tokenizer, parser, writers, editing and matching"
  HEADERS selector.h selector/edit.h selector/tokens.h selector/tree.h selector/write.h
  SOURCES scan.c tokenizer.c number.c nth.c pseudo.c tree.c
          parse/parse.c parse/grammar.c parse/qualified.c parse/pseudo_name.c parse/arguments.c
          parse/recover.c
          write/escape.c write/verbatim.c write/serialize.c write/specificity.c
          edit/splice.c edit/edit.c edit/resolve.c edit/scope.c edit/reach.c edit/name_prefix.c
  PARTS core)

include(match/match.cmake OPTIONAL)
