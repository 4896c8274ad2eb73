if(NOT ENCWORD_TESTS)
  return()
endif()

# Rows of test data leave out the members that they do not need.
add_compile_options(-Wno-missing-field-initializers)

add_library(test-support STATIC support/data.c support/guard.c support/stack.c)
target_include_directories(test-support PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(test-support PUBLIC _GNU_SOURCE TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
find_package(Threads REQUIRED)
target_link_libraries(test-support PUBLIC
  PkgConfig::ew_cmocka PkgConfig::ew_jansson Threads::Threads)

add_library(test-main OBJECT support/main.c)
target_link_libraries(test-main PUBLIC test-support)

add_library(test-alloc OBJECT support/alloc.c)
target_link_libraries(test-alloc PUBLIC test-support)

# Links a test or a fuzz harness to parts of the library, their private functions included.
function(ew_link_parts target)
  list(TRANSFORM ARGN PREPEND encword:: OUTPUT_VARIABLE parts)
  list(TRANSFORM parts APPEND _internals OUTPUT_VARIABLE internals)
  target_link_libraries(${target} PRIVATE ${parts} ${internals})
endfunction()

# ew_test(name SOURCES files... PARTS parts... [LIBRARIES others...] [FAILING_ALLOC])
# A cmocka program. With FAILING_ALLOC, support/alloc.c stands in for the library's allocator.
function(ew_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FAILING_ALLOC" "" "SOURCES;PARTS;LIBRARIES")
  add_executable(test-${name} ${arg_SOURCES})
  if(arg_FAILING_ALLOC)
    list(TRANSFORM arg_PARTS REPLACE ".+" "encword::\\0_internals")
    target_link_libraries(test-${name} PRIVATE test-alloc ${arg_PARTS})
  else()
    ew_link_parts(test-${name} ${arg_PARTS})
  endif()
  target_link_libraries(test-${name} PRIVATE test-main test-support ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND test-${name})
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "ENCWORD_TEST_DATA is not set")
endfunction()

# ew_command_test(name file.py arguments...): a unittest module that runs enc-word, through support/command.py.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
function(ew_command_test name script)
  add_test(NAME ${name}
    COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support;ENC_WORD=$<TARGET_FILE:enc-word>;EMULATOR=${emulator}"
    SKIP_REGULAR_EXPRESSION "ENCWORD_TEST_DATA is not set")
endfunction()

# The folders mirror the source's. Each that has a CMakeLists.txt is added.
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  */CMakeLists.txt idna/*/CMakeLists.txt mime/*/CMakeLists.txt selector/*/CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
