ew_library(core
  DESCRIPTION "encword's buffer and error types"
  HEADERS core.h
  SOURCES alloc.c buf.c call.c format.c utf8.c)
