# `tables` rewrites the generated sources from the data here. An ordinary build runs no generator.
add_custom_target(tables)

add_executable(generate-idna-tables EXCLUDE_FROM_ALL
  idna/generate.c idna/properties.c idna/ucd.c)
target_include_directories(generate-idna-tables PRIVATE ${PROJECT_SOURCE_DIR})
ew_strict_warnings(generate-idna-tables)
add_custom_target(idna-tables COMMAND generate-idna-tables
  ${CMAKE_CURRENT_SOURCE_DIR}/unicode ${PROJECT_SOURCE_DIR}/idna/tables.c)
add_dependencies(tables idna-tables)

include(charsets/charsets.cmake OPTIONAL)
