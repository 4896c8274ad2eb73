# These read the source, so one build's run is enough.
if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_C_FLAGS)
  ew_command_test(source source_test.py)
  set_property(TEST source APPEND PROPERTY ENVIRONMENT CC=${CMAKE_C_COMPILER})
endif()
