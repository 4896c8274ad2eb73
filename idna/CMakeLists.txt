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
endif()
