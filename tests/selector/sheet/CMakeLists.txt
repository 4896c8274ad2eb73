ew_test(sheet-reader SOURCES reader.c PARTS selector core)
