# The matcher, which is part of encword::selector, and the adapters, which are parts of their own.
set(sources attribute.c columns.c compile.c compile_pseudo.c compile_simple.c
  contains.c direction.c direction_table.c doctype.c
  find.c forms.c html.c index.c language.c matcher.c memo.c names.c needle.c owners.c position.c
  query.c search.c)
list(TRANSFORM sources PREPEND match/)
target_sources(encword-selector PRIVATE ${sources})
if(TARGET encword-selector-twin)
  target_sources(encword-selector-twin PRIVATE ${sources})
endif()
set_property(TARGET encword-selector APPEND PROPERTY EW_HEADERS selector/match.h)

if(ENCWORD_LIBXML2)
  ew_library(libxml2 DESCRIPTION "CSS selectors on libxml2's trees"
    HEADERS libxml2.h SOURCES match/libxml2.c PARTS selector core MODULES libxml-2.0)
endif()
if(ENCWORD_GUMBO)
  ew_library(gumbo DESCRIPTION "CSS selectors on gumbo's trees"
    HEADERS gumbo.h SOURCES match/gumbo.c PARTS selector core MODULES gumbo)
endif()
