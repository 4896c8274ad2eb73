ew_library(mime
  DESCRIPTION "RFC 2047 encoded-words, addresses, parameters and header blocks"
  HEADERS mime.h mime/addresses.h mime/charset.h mime/defects.h mime/header.h mime/params.h
    mime/words.h
  SOURCES
    reading.c scan.c
    charset/charset.c charset/decoder.c charset/encoder.c charset/icu.c charset/index.c
    charset/tables.c charset/transcode.c
    words/base64.c words/decode.c words/encode.c words/grapheme.c words/keep.c words/line.c
    words/q.c words/quote.c words/raw.c words/run.c words/text.c words/word.c words/writer.c
    fields/gather.c fields/lexer.c fields/syntax.c fields/writing.c
    fields/address_list.c fields/address_show.c fields/address_write.c fields/mailbox.c
    fields/member.c
    fields/param_list.c fields/param_show.c fields/param_write.c fields/param_value.c
    fields/percent.c fields/piece.c fields/piece_order.c
    fields/draft.c fields/field.c fields/header.c fields/kind.c
  PARTS core idna
  MODULES icu-uc libutf8proc)
