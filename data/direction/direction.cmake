add_executable(generate-direction-table EXCLUDE_FROM_ALL
  ${CMAKE_CURRENT_LIST_DIR}/generate.c ${CMAKE_CURRENT_LIST_DIR}/../idna/ucd.c)
target_include_directories(generate-direction-table PRIVATE ${PROJECT_SOURCE_DIR})
ew_strict_warnings(generate-direction-table)
add_custom_target(direction-table COMMAND generate-direction-table
  ${PROJECT_SOURCE_DIR}/data/unicode ${PROJECT_SOURCE_DIR}/selector/match/direction_table.c)
add_dependencies(tables direction-table)
