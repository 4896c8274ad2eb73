set(names xml)
if(ENCWORD_LEXBOR)
  list(APPEND names html text threads)
endif()
foreach(name ${names})
  ew_test(page-${name} SOURCES ${name}.c support.c PARTS page selector core)
endforeach()
ew_test(page-xml-memory SOURCES xml_memory.c support.c PARTS page selector core
  LIBRARIES PkgConfig::ew_libxml-2.0)

if(ENCWORD_LEXBOR)
  ew_test(page-limits SOURCES limits.c support.c PARTS page selector core FAILING_ALLOC)
  ew_test(page-allocator SOURCES allocator.c support.c PARTS page selector core
    LIBRARIES PkgConfig::ew_lexbor FAILING_ALLOC)
  target_compile_definitions(growth-page PRIVATE HAVE_LEXBOR)
  add_test(NAME page-strip-elements COMMAND sh -c
    "echo '<!doctype html><p>a<i><i>b</i></i>c<script>d</script></p>' | \"$@\" 'i, script'" -
    ${CMAKE_CROSSCOMPILING_EMULATOR} ${PROJECT_BINARY_DIR}/examples/strip_elements)
  set_tests_properties(page-strip-elements PROPERTIES
    PASS_REGULAR_EXPRESSION "^<!DOCTYPE html><html><head></head><body><p>ac</p>")
else()
  ew_test(page-no-html SOURCES no_html.c support.c PARTS page selector core)
endif()

ew_command_test(page-command command_test.py)
ew_command_test(page-scraping scraping_test.py)
