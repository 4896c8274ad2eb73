# These compile programs outside the checkout, so they are for plain builds that run here.
if(CMAKE_CROSSCOMPILING OR CMAKE_C_FLAGS MATCHES "-fsanitize|--coverage" OR NOT ENCWORD_INSTALL)
  return()
endif()

foreach(name install subproject docs)
  ew_command_test(${name} ${name}_test.py)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
    BUILD=${PROJECT_BINARY_DIR} CC=${CMAKE_C_COMPILER} CMAKE=${CMAKE_COMMAND}
    LEXBOR=$<IF:$<BOOL:${ENCWORD_LEXBOR}>,ON,OFF>)
endforeach()
