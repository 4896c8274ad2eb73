# Regenerates mime/charset_tables.c as part of `tables`, and tests that it has not drifted.
add_executable(generate-charsets ${CMAKE_CURRENT_LIST_DIR}/generate.c)
target_include_directories(generate-charsets PRIVATE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(generate-charsets PRIVATE _POSIX_C_SOURCE=200809L)
ew_strict_warnings(generate-charsets)

set(committed ${PROJECT_SOURCE_DIR}/mime/charset_tables.c)
add_custom_target(charset-tables COMMAND generate-charsets ${CMAKE_CURRENT_LIST_DIR} ${committed})
add_dependencies(tables charset-tables)

if(ENCWORD_TESTS)
  add_test(NAME charset-tables-write COMMAND generate-charsets ${CMAKE_CURRENT_LIST_DIR} fresh.c)
  add_test(NAME charset-tables-drift COMMAND ${CMAKE_COMMAND} -E compare_files fresh.c ${committed})
  set_tests_properties(charset-tables-write PROPERTIES FIXTURES_SETUP charset-tables)
  set_tests_properties(charset-tables-drift PROPERTIES FIXTURES_REQUIRED charset-tables)
else()
  set_target_properties(generate-charsets PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
