# CPack runs this on the staged files of the .deb. It adds what Debian's policy asks of a package.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(doc ${share}/doc/encword)

# One file holds every notice. Debian has the Apache licence itself, to which lexbor's refers.
file(REMOVE ${doc}/LICENSE.Apache-2.0)
file(GLOB notices ${doc}/LICENSE*)
foreach(notice ${notices})
  cmake_path(GET notice EXTENSION whose)
  file(READ ${notice} text)
  if(whose)
    string(SUBSTRING ${whose} 1 -1 whose)
    file(APPEND ${doc}/copyright "\n---- The notices for what comes from ${whose} ----\n\n")
  endif()
  file(APPEND ${doc}/copyright "${text}")
endforeach()

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog "encword (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
  "  * See CHANGELOG.md.\n\n -- ${CPACK_PACKAGE_CONTACT} <>  ${date}\n")

file(GLOB pages ${share}/man/*/*)
execute_process(COMMAND gzip -9n ${doc}/changelog ${pages} COMMAND_ERROR_IS_FATAL ANY)
