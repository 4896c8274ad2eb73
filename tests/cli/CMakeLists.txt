foreach(name records usage streams)
  ew_command_test(cli-${name} ${name}_test.py)
endforeach()
ew_command_test(cli-limits limits_test.py)
