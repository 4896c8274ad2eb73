if(NOT ENCWORD_BENCH OR NOT ENCWORD_COMMAND OR NOT ENCWORD_GUMBO)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
find_package(Threads REQUIRED)
add_executable(encword-bench ${sources})
target_compile_definitions(encword-bench PRIVATE SAMPLE_DIR="${CMAKE_CURRENT_SOURCE_DIR}/sample")
ew_find_modules(icu-i18n)
target_link_libraries(encword-bench PRIVATE encword-cli PkgConfig::ew_icu-i18n PkgConfig::ew_icu-uc Threads::Threads)
ew_link_parsers(encword-bench)
set_target_properties(encword-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Links a peer, and defines `macro`, if it is installed.
function(ew_peer macro header libraries)
  ew_find_modules(${ARGN})
  find_path(${macro}_HEADER ${header} HINTS ${ew_${ARGN}_INCLUDE_DIRS})
  find_library(${macro}_LIBRARY NAMES ${libraries} HINTS ${ew_${ARGN}_LIBRARY_DIRS})
  if(${macro}_HEADER AND ${macro}_LIBRARY)
    target_compile_definitions(encword-bench PRIVATE ${macro})
    target_link_libraries(encword-bench PRIVATE
      ${${macro}_LIBRARY} $<TARGET_NAME_IF_EXISTS:PkgConfig::ew_${ARGN}>)
  endif()
endfunction()

ew_peer(HAVE_GMIME gmime/gmime.h gmime-3.0 gmime-3.0)
ew_peer(HAVE_LIBETPAN libetpan/libetpan.h etpan libetpan)
ew_peer(HAVE_LIBIDN2 idn2.h idn2 libidn2)
ew_peer(HAVE_ADA ada_c.h "ada;ada-url0" ada)

# What command.py compares the command's start-up with.
file(CONFIGURE OUTPUT empty.c CONTENT "int main(void) { return 0; }\n")
add_executable(empty-icu ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
target_link_libraries(empty-icu PRIVATE -Wl,--no-as-needed PkgConfig::ew_icu-uc)

# What select_pages.py compares `enc-word select` with.
if(ENCWORD_LEXBOR)
  add_executable(bare-lexbor peers/bare_lexbor.c)
  target_link_libraries(bare-lexbor PRIVATE PkgConfig::ew_lexbor)
endif()
