if(NOT ENCWORD_COMMAND)
  return()
endif()

# Everything but main(), so that fuzz harnesses and the manual's writer can link it too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^(main\\.c$|manual/)")
find_package(Threads REQUIRED)
add_library(encword-cli STATIC ${sources})
target_include_directories(encword-cli PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(encword-cli PUBLIC _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(encword-cli PUBLIC encword::page encword::display encword::encword
  PkgConfig::ew_jansson PkgConfig::ew_libutf8proc Threads::Threads)
ew_strict_warnings(encword-cli)

add_executable(enc-word main.c)
target_link_libraries(enc-word PRIVATE encword-cli)
set_target_properties(enc-word PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
ew_strict_warnings(enc-word)

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
  set_target_properties(enc-word PROPERTIES INSTALL_RPATH ${EW_ORIGIN}/${bin_to_lib})
endif()
install(TARGETS enc-word)

# The man page and completions are written by a program that must be able to run here.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_subdirectory(manual)
endif()
