# The umbrella target, and the installation of each part with its CMake and pkg-config files.

include(CMakePackageConfigHelpers)
get_property(built_parts GLOBAL PROPERTY EW_BUILT_PARTS)
list(TRANSFORM built_parts PREPEND encword- OUTPUT_VARIABLE targets)

if(ENCWORD_MIME AND ENCWORD_DISPLAY AND ENCWORD_SELECTOR)
  add_library(encword INTERFACE)
  add_library(encword::encword ALIAS encword)
  target_link_libraries(encword INTERFACE
    encword::mime encword::display encword::idna encword::selector)
  set_target_properties(encword PROPERTIES EXPORT_NAME encword
    EW_DESCRIPTION "${PROJECT_DESCRIPTION}" EW_HEADERS encword.h
    EW_PARTS "mime;display;idna;selector" EW_MODULES "")
  list(APPEND targets encword)
endif()

if(NOT ENCWORD_INSTALL)
  return()
endif()

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/encword)
set(pc_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_include
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# The user of a tree adapter calls its parser too.
set(adapters encword-libxml2 encword-gumbo encword-lexbor)

# A lexbor that ./dev has fetched is known to no other program, so it is installed in folders of ours.
set(part_loads "")
if(ENCWORD_LEXBOR AND ew_lexbor_PREFIX MATCHES "/encword/lexbor$")
  set(bundles_lexbor TRUE)
  install(FILES ${ew_lexbor_PREFIX}/lib/liblexbor.a DESTINATION ${CMAKE_INSTALL_LIBDIR}/encword)
  install(DIRECTORY ${ew_lexbor_PREFIX}/include/lexbor
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/encword-bundled)
  set(part_loads "encword_use_bundled_lexbor(\"${pc_to_include}\")\n")
endif()

# Each file is enough by itself. A static library's dependencies are its user's too, with or without
# --static.
function(ew_install_pc target parts modules)
  get_target_property(description ${target} EW_DESCRIPTION)
  list(TRANSFORM parts PREPEND encword- OUTPUT_VARIABLE requires)
  set(cflags "-I\${includedir}")
  if(NOT target STREQUAL encword)
    set(libs "-L\${libdir} -l${target}")
  endif()
  foreach(module ${modules})
    if(module STREQUAL "lexbor" AND bundles_lexbor)
      string(APPEND cflags " -I\${includedir}/encword-bundled")
      string(APPEND libs " -L\${libdir}/encword -llexbor -lm")
    elseif(BUILD_SHARED_LIBS AND NOT target IN_LIST adapters)
      string(APPEND requires_private " ${module}")
    elseif(NOT BUILD_SHARED_LIBS AND "icuuc" IN_LIST ew_${module}_STATIC_LIBRARIES)
      # ICU's own .pc files leave out the C++ library, which must come after them.
      string(JOIN " " cflags "${cflags}" ${ew_${module}_CFLAGS})
      string(JOIN " " libs "${libs}" ${ew_${module}_LDFLAGS})
      string(JOIN " " libs_private ${ew_${module}_STATIC_LDFLAGS} -lstdc++ -lm)
    else()
      list(APPEND requires ${module})
    endif()
  endforeach()
  list(JOIN requires " " requires)
  configure_file(cmake/encword.pc.in ${target}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${target}.pc DESTINATION ${pc_dir})
endfunction()

foreach(target ${targets})
  get_target_property(part ${target} EXPORT_NAME)
  get_target_property(headers ${target} EW_HEADERS)
  get_target_property(parts ${target} EW_PARTS)
  get_target_property(modules ${target} EW_MODULES)
  foreach(header ${headers})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES include/encword/${header}
      DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/encword/${folder})
  endforeach()
  install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${target} NAMESPACE encword:: FILE ${part}-targets.cmake DESTINATION ${config_dir})
  ew_install_pc(${target} "${parts}" "${modules}")
  if(BUILD_SHARED_LIBS)
    set(modules "")
  endif()
  string(APPEND part_loads "encword_load(${part} \"${parts}\" \"${modules}\")\n")
endforeach()

configure_file(cmake/encwordConfig.cmake.in encwordConfig.cmake @ONLY)
write_basic_package_version_file(encwordConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/encwordConfig.cmake
  ${PROJECT_BINARY_DIR}/encwordConfigVersion.cmake DESTINATION ${config_dir})
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(FILES data/unicode/copyright TYPE DOC RENAME LICENSE.unicode)
install(DIRECTORY docs TYPE DOC)
