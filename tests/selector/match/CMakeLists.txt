# The naive reference and the generators, which the fuzz harness uses too.
add_library(match-reference STATIC agreement.c generate.c reference.c set_agreement.c)
target_include_directories(match-reference PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(match-reference PRIVATE test-support)
ew_link_parts(match-reference selector core)
set_property(GLOBAL APPEND PROPERTY EW_TEST_LIBRARIES match-reference)

set(parts libxml2 gumbo selector core)
set(parsers PkgConfig::ew_libxml-2.0 PkgConfig::ew_gumbo)
foreach(name calls cases random scope sets suites threads)
  ew_test(match-${name} SOURCES ${name}.c document.c PARTS ${parts}
    LIBRARIES match-reference ${parsers})
endforeach()
foreach(name failures limits)
  ew_test(match-${name} SOURCES ${name}.c document.c PARTS ${parts} LIBRARIES ${parsers}
    FAILING_ALLOC)
endforeach()

add_test(NAME match-toy-tree COMMAND example-toy_tree)
set_tests_properties(match-toy-tree PROPERTIES PASS_REGULAR_EXPRESSION "^Lemonade\n$")

if(ENCWORD_LEXBOR)
  ew_test(match-lexbor SOURCES lexbor.c document.c PARTS lexbor ${parts}
    LIBRARIES PkgConfig::ew_lexbor ${parsers})
  file(CONFIGURE OUTPUT rules.css CONTENT "#a {} @media print { p {} } p, b {} :bad {} .c {}")
  file(CONFIGURE OUTPUT rules.html CONTENT "<p id=a class=c><b>")
  add_test(NAME match-list-rules COMMAND example-list_rules rules.css rules.html)
  set_tests_properties(match-list-rules PROPERTIES PASS_REGULAR_EXPRESSION
    "^p\n  0,0,1  p, b\n  0,1,0  .c\n  1,0,0  #a\nb\n  0,0,1  p, b\n$")
endif()
