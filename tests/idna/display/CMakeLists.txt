ew_find_modules(icu-i18n)

ew_test(idna-display SOURCES display.c PARTS display idna core)
ew_test(idna-skeleton SOURCES skeleton.c PARTS display idna core)
ew_test(idna-watch SOURCES watch.c PARTS display idna core FAILING_ALLOC)
ew_test(idna-display-icu SOURCES icu.c PARTS display idna core
  LIBRARIES PkgConfig::ew_icu-i18n PkgConfig::ew_icu-uc)
