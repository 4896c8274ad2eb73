if(NOT ENCWORD_TESTS)
  return()
endif()

file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source ${examples})
  cmake_path(GET source STEM name)
  add_executable(example-${name} ${source})
  target_link_libraries(example-${name} PRIVATE encword::encword encword::display
    encword::gumbo encword::libxml2 PkgConfig::ew_gumbo PkgConfig::ew_libxml-2.0)
  set_target_properties(example-${name} PROPERTIES OUTPUT_NAME ${name})
  ew_strict_warnings(example-${name})
endforeach()
