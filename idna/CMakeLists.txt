ew_library(idna
  DESCRIPTION "UTS #46 domain names and Punycode"
  HEADERS idna.h
  SOURCES *.c fast/*.c punycode/*.c
  PARTS core)

if(ENCWORD_DISPLAY)
  ew_library(display
    DESCRIPTION "Safe display of domain names, skeletons and look-alikes"
    HEADERS display.h
    SOURCES display/*.c
    PARTS idna core)
  # The loops that -O3 would unroll here are short, and the library is held under 200 KB.
  file(GLOB display_sources display/*.c)
  set_source_files_properties(${display_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endif()
