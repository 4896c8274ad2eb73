ew_test(idna-display SOURCES display.c PARTS display idna core LIBRARIES PkgConfig::ew_icu-i18n)
ew_test(idna-icu-memory SOURCES icu_memory.c PARTS display idna core LIBRARIES PkgConfig::ew_icu-uc)
