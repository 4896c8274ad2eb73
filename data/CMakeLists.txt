# `tables` rewrites the generated sources from the data here. An ordinary build runs no generator.
add_custom_target(tables)

# ew_tables(name data-folder generated-file sources...): a generator, called as NAME FOLDER FILE,
# and a test that what it writes is what is committed.
function(ew_tables name folder file)
  set(generator generate-${name}-tables)
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set(committed ${PROJECT_SOURCE_DIR}/${file})
  add_executable(${generator} ${ARGN})
  target_include_directories(${generator} PRIVATE
    ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  ew_strict_warnings(${generator})
  add_custom_target(${name}-tables COMMAND ${generator} ${folder} ${committed})
  add_dependencies(tables ${name}-tables)
  if(NOT ENCWORD_TESTS)
    set_target_properties(${generator} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  add_test(NAME tables-${name}-write COMMAND ${generator} ${folder} ${name}.c)
  add_test(NAME tables-${name}-drift
    COMMAND ${CMAKE_COMMAND} -E compare_files ${name}.c ${committed})
  set_tests_properties(tables-${name}-write PROPERTIES FIXTURES_SETUP tables-${name})
  set_tests_properties(tables-${name}-drift PROPERTIES FIXTURES_REQUIRED tables-${name})
endfunction()

ew_tables(idna unicode idna/tables.c idna/generate.c idna/properties.c idna/pack.c idna/ucd.c)
ew_tables(display unicode idna/display/tables.c
  display/generate.c display/facts.c display/kinds.c display/shapes.c idna/pack.c idna/ucd.c)
ew_tables(direction unicode selector/match/html/direction_table.c
  direction/generate.c idna/ucd.c)
ew_tables(charset charsets mime/charset/tables.c charsets/generate.c)
target_compile_definitions(generate-charset-tables PRIVATE _POSIX_C_SOURCE=200809L)
