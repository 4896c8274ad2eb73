ew_test(sheet-reader SOURCES reader.c PARTS selector core)

# Chromium's verdict does not depend on how the library was compiled, so one build asks for it.
cmake_path(GET PROJECT_BINARY_DIR FILENAME build_name)
if(build_name STREQUAL "default")
  ew_command_test(sheet-chromium chromium.py)
  set_tests_properties(sheet-chromium PROPERTIES SKIP_RETURN_CODE 77)
endif()
