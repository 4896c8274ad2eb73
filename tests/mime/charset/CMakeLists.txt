ew_test(charsets SOURCES charsets.c PARTS mime)
ew_test(charsets-no-converters SOURCES no_converters.c PARTS mime LIBRARIES PkgConfig::ew_icu-uc)

# The library's side of compare_chromium.py.
add_executable(decode-hex decode_hex.c)
target_link_libraries(decode-hex PRIVATE encword::mime test-support)
