ew_library(core DESCRIPTION "encword's buffer and error types" HEADERS core.h SOURCES *.c)
