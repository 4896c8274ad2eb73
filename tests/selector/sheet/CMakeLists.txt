ew_test(sheet-reader SOURCES reader.c PARTS selector core)
ew_test(sheet-confine SOURCES confine.c PARTS selector core)
ew_test(sheet-limits SOURCES limits.c PARTS selector core FAILING_ALLOC)
ew_test(sheet-random SOURCES random.c ${PROJECT_SOURCE_DIR}/fuzz/sheet.c PARTS selector core)
ew_command_test(sheet-command command_test.py)

add_test(NAME sheet-example COMMAND sh -c
  "echo 'p{animation:a;background:url(https://b)}' | \"$@\"" -
  ${CMAKE_CROSSCOMPILING_EMULATOR} ${PROJECT_BINARY_DIR}/examples/confine_sheet)
set_tests_properties(sheet-example PROPERTIES
  PASS_REGULAR_EXPRESSION "#mail p{background:url[(]\"/proxy/68747470733a2f2f62\"[)]")

# Chromium's verdict does not depend on how the library was compiled, so one build asks for it.
cmake_path(GET PROJECT_BINARY_DIR FILENAME build_name)
if(build_name STREQUAL "default")
  ew_command_test(sheet-chromium chromium.py)
  set_tests_properties(sheet-chromium PROPERTIES SKIP_RETURN_CODE 77)
endif()
