ew_library(selector
  DESCRIPTION "CSS selectors: tokenizer, parser, writers, editing and matching"
  HEADERS selector.h selector/edit.h selector/match.h selector/tokens.h selector/tree.h
          selector/write.h
  SOURCES scan.c tokenizer.c number.c nth.c pseudo.c tree.c
          parse/parse.c parse/grammar.c parse/qualified.c parse/pseudo_name.c parse/arguments.c
          parse/recover.c
          write/escape.c write/verbatim.c write/serialize.c write/specificity.c
          edit/splice.c edit/edit.c edit/resolve.c edit/scope.c edit/reach.c edit/name_prefix.c
          match/attribute.c match/columns.c match/compile.c match/compile_pseudo.c
          match/compile_simple.c match/contains.c match/direction.c match/direction_table.c
          match/doctype.c match/find.c match/forms.c match/html.c match/index.c match/language.c
          match/matcher.c match/memo.c match/names.c match/needle.c match/owners.c match/position.c
          match/query.c match/search.c
  PARTS core)

if(ENCWORD_LIBXML2)
  ew_library(libxml2 DESCRIPTION "CSS selectors on libxml2's trees"
    HEADERS libxml2.h SOURCES match/libxml2.c PARTS selector core MODULES libxml-2.0)
endif()
if(ENCWORD_GUMBO)
  ew_library(gumbo DESCRIPTION "CSS selectors on gumbo's trees"
    HEADERS gumbo.h SOURCES match/gumbo.c PARTS selector core MODULES gumbo)
endif()
