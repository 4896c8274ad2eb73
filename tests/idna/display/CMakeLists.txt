ew_find_modules(icu-i18n)

ew_test(idna-display SOURCES display.c PARTS display idna core)
