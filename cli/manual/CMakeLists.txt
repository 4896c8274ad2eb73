add_executable(write-manual main.c completions.c page.c)
target_link_libraries(write-manual PRIVATE encword-cli)
ew_strict_warnings(write-manual)

function(ew_manual kind file destination)
  add_custom_command(OUTPUT ${file} COMMAND write-manual ${kind} ${file} DEPENDS write-manual)
  add_custom_target(manual-${kind} ALL DEPENDS ${file})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${destination} ${ARGN})
endfunction()

ew_manual(man enc-word.1 ${CMAKE_INSTALL_MANDIR}/man1)
ew_manual(bash enc-word.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME enc-word)
if(CMAKE_INSTALL_PREFIX STREQUAL /usr) # where Debian's zsh looks for what packages install
  ew_manual(zsh _enc-word ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
else()
  ew_manual(zsh _enc-word ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()
