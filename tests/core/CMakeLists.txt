ew_test(core-buffer SOURCES buffer.c PARTS core FAILING_ALLOC)
ew_test(core-convention SOURCES convention.c PARTS mime display idna selector core)
ew_test(core-format SOURCES format.c PARTS core)
ew_test(core-utf8 SOURCES utf8.c PARTS core LIBRARIES PkgConfig::ew_icu-uc)
