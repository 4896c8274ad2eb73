add_library(idna-properties STATIC properties.c icu.c)
target_include_directories(idna-properties PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(idna-properties PRIVATE PkgConfig::ew_icu-uc)
ew_link_parts(idna-properties display idna core)
set_property(GLOBAL APPEND PROPERTY EW_TEST_LIBRARIES idna-properties)

ew_test(idna-cases SOURCES cases.c PARTS display idna core)
ew_test(idna-errors SOURCES errors.c PARTS idna core)
ew_test(idna-options SOURCES options.c PARTS idna core)
ew_test(idna-punycode SOURCES punycode.c PARTS idna core)
ew_test(idna-suites SOURCES suites.c PARTS idna core)
ew_test(idna-paths SOURCES paths.c PARTS idna core LIBRARIES idna-properties)
ew_test(idna-oracles SOURCES oracles.c PARTS idna core
  LIBRARIES idna-properties PkgConfig::ew_icu-uc PkgConfig::ew_libutf8proc)
ew_test(idna-limits SOURCES limits.c PARTS display idna core FAILING_ALLOC)
ew_test(idna-threads SOURCES threads.c PARTS display idna core)
ew_command_test(idna-command command_test.py)

if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT CMAKE_C_FLAGS AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME idna-size COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/size.py
    250000 $<TARGET_FILE:encword-idna> $<TARGET_FILE:encword-core>)
  add_test(NAME idna-display-size COMMAND ${Python3_EXECUTABLE} -B
    ${CMAKE_CURRENT_SOURCE_DIR}/size.py 200000 $<TARGET_FILE:encword-display>)
  add_test(NAME idna-upgrade COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/upgrade.py)
  set_tests_properties(idna-upgrade PROPERTIES
    ENVIRONMENT "CC=${CMAKE_C_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endif()
