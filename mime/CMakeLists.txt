ew_library(mime
  DESCRIPTION "RFC 2047 encoded-words, addresses, parameters and header blocks"
  HEADERS mime.h mime/charset.h mime/defects.h mime/words.h
  SOURCES
    # Charsets
    charset.c charset_tables.c decoder.c encoder.c icu.c index.c transcode.c
    # Words
    base64.c decode.c encode.c grapheme.c line.c q.c raw.c reading.c run.c scan.c text.c word.c
    writer.c
  PARTS core
  MODULES icu-uc libutf8proc)
