ew_library(idna
  DESCRIPTION "UTS #46 domain names and Punycode"
  HEADERS idna.h
  SOURCES bidi.c context.c deltas.c idna.c map.c nfc.c order.c process.c punycode.c quick.c
          tables.c validate.c
  PARTS core)

if(ENCWORD_DISPLAY)
  ew_library(display
    DESCRIPTION "Safe display of domain names, and their UTS #39 skeletons"
    HEADERS display.h
    SOURCES display.c skeleton.c spoof.c
    PARTS idna core
    MODULES icu-i18n icu-uc)
endif()
