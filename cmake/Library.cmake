# How encword's targets are compiled, and how a part becomes a library.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

# Before 1.0, each minor version has an ABI of its own.
set(EW_ABI_VERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(APPLE)
  set(EW_ORIGIN @loader_path)
else()
  set(EW_ORIGIN $ORIGIN)
endif()

add_compile_options(-Wall -Wextra -fno-semantic-interposition)
# A shared library links the private functions of the parts below it, and keeps only those it calls.
if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_compile_options(-ffunction-sections -fdata-sections)
  add_link_options(-Wl,--gc-sections)
endif()
if(NOT ENCWORD_VECTOR)
  add_compile_definitions(EW_NO_VECTOR)
endif()

# The warnings that the source, though not its tests, is held to.
function(ew_strict_warnings target)
  target_compile_options(${target} PRIVATE
    -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wcast-qual -Wstrict-prototypes
    -Wmissing-prototypes -Wwrite-strings -Wvla -Wformat=2 -Wundef -Wdouble-promotion
    # A half-added row of a table, or a new enumerator without its case, must never compile.
    -Werror=switch -Werror=missing-field-initializers
    $<$<BOOL:${ENCWORD_STRICT}>:-Werror>)
endfunction()

function(ew_add_library target kind)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;MODULES")
  add_library(${target} ${kind} ${arg_SOURCES})
  ew_strict_warnings(${target})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR})
  list(TRANSFORM arg_MODULES PREPEND PkgConfig::ew_)
  target_link_libraries(${target} PRIVATE ${arg_MODULES})
endfunction()

# ew_library(part DESCRIPTION text HEADERS patterns... SOURCES patterns... [PARTS parts...]
#            [MODULES pkg-config modules...])
#
# Defines encword::<part>, and encword::<part>_internals, through which other parts and tests reach
# its private functions. A shared library exports none of those, so there it is a static twin.
function(ew_library part)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESCRIPTION" "HEADERS;SOURCES;PARTS;MODULES")
  set(target encword-${part})
  file(GLOB arg_SOURCES CONFIGURE_DEPENDS ${arg_SOURCES})
  set(headers ${PROJECT_SOURCE_DIR}/include/encword)
  list(TRANSFORM arg_HEADERS PREPEND ${headers}/)
  file(GLOB arg_HEADERS CONFIGURE_DEPENDS RELATIVE ${headers} ${arg_HEADERS})
  list(TRANSFORM arg_PARTS PREPEND encword:: OUTPUT_VARIABLE parts)
  list(TRANSFORM parts APPEND _internals OUTPUT_VARIABLE internals)

  ew_add_library(${target} "" SOURCES ${arg_SOURCES} MODULES ${arg_MODULES})
  add_library(encword::${part} ALIAS ${target})
  # An object of a twin that is pulled in for a private function defines public ones too. In a DLL
  # those clash with an import library that is named before it, so the twins come first there.
  if(WIN32 AND BUILD_SHARED_LIBS)
    target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${internals}>")
  endif()
  target_link_libraries(${target} PUBLIC ${parts})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${part} VERSION ${PROJECT_VERSION} SOVERSION ${EW_ABI_VERSION}
    DEFINE_SYMBOL EW_BUILDING_DLL
    EW_DESCRIPTION "${arg_DESCRIPTION}" EW_HEADERS "${arg_HEADERS}" EW_PARTS "${arg_PARTS}"
    EW_MODULES "${arg_MODULES}")
  set_property(GLOBAL APPEND PROPERTY EW_BUILT_PARTS ${part})

  if(BUILD_SHARED_LIBS)
    if(NOT DEFINED CMAKE_INSTALL_RPATH) # so that an installation can be moved
      set_target_properties(${target} PROPERTIES INSTALL_RPATH ${EW_ORIGIN})
    endif()
    ew_add_library(${target}-twin "STATIC;EXCLUDE_FROM_ALL"
      SOURCES ${arg_SOURCES} MODULES ${arg_MODULES})
    target_compile_definitions(${target}-twin PRIVATE EW_NO_EXPORTS)
    target_link_libraries(${target}-twin PUBLIC ${internals})
    target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${internals}>")
    set(target ${target}-twin)
  endif()
  add_library(encword::${part}_internals ALIAS ${target})
endfunction()

# Links an example, a benchmark or a fuzz harness to every tree adapter, and to the parsers themselves.
function(ew_link_parsers target)
  target_link_libraries(${target} PRIVATE
    encword::gumbo encword::libxml2 PkgConfig::ew_gumbo PkgConfig::ew_libxml-2.0)
  if(ENCWORD_LEXBOR)
    target_link_libraries(${target} PRIVATE encword::lexbor PkgConfig::ew_lexbor)
    target_compile_definitions(${target} PRIVATE HAVE_LEXBOR)
  endif()
endfunction()
