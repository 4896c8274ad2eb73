# Each file in this folder but main.c lists one part's pathological inputs.
find_program(VALGRIND valgrind)
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM lists main.c)
get_property(parts GLOBAL PROPERTY EW_BUILT_PARTS)
foreach(list ${lists})
  cmake_path(GET list STEM name)
  add_executable(growth-${name} main.c ${list})
  ew_link_parts(growth-${name} ${parts})
  target_link_libraries(growth-${name} PRIVATE
    test-support PkgConfig::ew_gumbo PkgConfig::ew_libxml-2.0)
  # Valgrind runs neither sanitized nor foreign code.
  if(VALGRIND AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize|--coverage")
    add_test(NAME growth-${name} COMMAND ${Python3_EXECUTABLE} -B
      ${CMAKE_CURRENT_SOURCE_DIR}/compare.py $<TARGET_FILE:growth-${name}>)
  endif()
endforeach()
