if(ENCWORD_LEXBOR)
  set(html_sources html/*.c)
  set(html_parts lexbor)
  set(html_modules lexbor)
else()
  set(html_sources no_html/*.c)
endif()

ew_library(page
  DESCRIPTION "HTML and XML pages, read as a browser reads them and within limits"
  HEADERS page.h
  SOURCES *.c xml/*.c ${html_sources}
  PARTS ${html_parts} libxml2 selector mime core
  MODULES ${html_modules} libxml-2.0)

# What is built on a static lexbor holds a copy of it, and so must carry its notices.
if(ENCWORD_LEXBOR)
  get_target_property(linked PkgConfig::ew_lexbor INTERFACE_LINK_LIBRARIES)
endif()
if(ENCWORD_INSTALL AND ENCWORD_LEXBOR AND linked MATCHES "lexbor[^/;]*\\.a")
  install(FILES ${ew_lexbor_PREFIX}/share/doc/liblexbor-dev/copyright
    TYPE DOC RENAME LICENSE.lexbor OPTIONAL)
  install(FILES /usr/share/common-licenses/Apache-2.0 TYPE DOC RENAME LICENSE.Apache-2.0 OPTIONAL)
endif()
