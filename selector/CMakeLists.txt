ew_library(selector
  DESCRIPTION "CSS selectors: tokenizer, parser, writers, editing and matching"
  HEADERS selector.h selector/*.h
  SOURCES *.c parse/*.c write/*.c edit/*.c sheet/*.c match/*.c match/html/*.c adapters/doctype.c
  PARTS core)

if(ENCWORD_LIBXML2)
  ew_library(libxml2 DESCRIPTION "CSS selectors on libxml2's trees"
    HEADERS libxml2.h SOURCES adapters/libxml2.c PARTS selector core MODULES libxml-2.0)
endif()
if(ENCWORD_GUMBO)
  ew_library(gumbo DESCRIPTION "CSS selectors on gumbo's trees"
    HEADERS gumbo.h SOURCES adapters/gumbo.c PARTS selector core MODULES gumbo)
endif()
if(ENCWORD_LEXBOR)
  ew_library(lexbor DESCRIPTION "CSS selectors on lexbor's trees"
    HEADERS lexbor.h SOURCES adapters/lexbor.c PARTS selector core MODULES lexbor)
endif()
