ew_library(mime
  DESCRIPTION "RFC 2047 encoded-words, addresses, parameters and header blocks"
  HEADERS mime.h mime/addresses.h mime/charset.h mime/defects.h mime/header.h mime/params.h
    mime/words.h
  SOURCES
    # Charsets
    charset.c charset_tables.c decoder.c encoder.c icu.c index.c transcode.c
    # Words
    base64.c decode.c encode.c grapheme.c line.c q.c raw.c reading.c run.c scan.c text.c word.c
    writer.c
    # Structured fields
    fields/gather.c fields/lexer.c fields/syntax.c fields/writing.c
    fields/address_list.c fields/address_show.c fields/address_write.c fields/mailbox.c
    fields/member.c
    fields/param_list.c fields/param_show.c fields/param_write.c fields/param_value.c
    fields/percent.c fields/piece.c fields/piece_order.c
    fields/draft.c fields/field.c fields/header.c fields/kind.c
  PARTS core idna
  MODULES icu-uc libutf8proc)
