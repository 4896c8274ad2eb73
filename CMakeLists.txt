cmake_minimum_required(VERSION 3.21)

file(STRINGS include/encword/core.h version REGEX "^#define EW_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(encword VERSION ${version} LANGUAGES C
  DESCRIPTION "RFC 2047 mail headers, UTS #46 domain names and CSS selectors")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/Options.cmake)
include(cmake/Library.cmake)

add_subdirectory(core)
foreach(part idna mime selector page)
  string(TOUPPER ${part} upper)
  if(ENCWORD_${upper})
    add_subdirectory(${part})
  endif()
endforeach()

include(cmake/Install.cmake)

if(ENCWORD_TESTS)
  enable_testing()
endif()
if(PROJECT_IS_TOP_LEVEL)
  foreach(folder data cli examples tests fuzz bench)
    add_subdirectory(${folder})
  endforeach()
  include(cmake/Package.cmake)
endif()
