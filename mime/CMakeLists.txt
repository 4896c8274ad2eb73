ew_library(mime
  DESCRIPTION "RFC 2047 encoded-words, addresses, parameters and header blocks"
  HEADERS mime.h mime/*.h
  SOURCES *.c */*.c */*/*.c
  PARTS core idna
  MODULES icu-uc libutf8proc)
