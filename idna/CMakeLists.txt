ew_library(idna
  DESCRIPTION "UTS #46 domain names and Punycode"
  HEADERS idna.h
  SOURCES *.c fast/*.c punycode/*.c
  PARTS core)

ew_find_modules(icu-i18n icu-uc)
if(ENCWORD_DISPLAY AND ew_icu-i18n_FOUND)
  ew_library(display
    DESCRIPTION "Safe display of domain names, and their UTS #39 skeletons"
    HEADERS display.h
    SOURCES display/*.c
    PARTS idna core
    MODULES icu-i18n icu-uc)
endif()
