# What `cmake --install` puts in place. No installed file names the prefix, so the tree can move.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/windwright)
set(data_dir ${CMAKE_INSTALL_DATADIR})

function(install_library target description)
  install(TARGETS ${target} EXPORT windwright)
  get_target_property(name ${target} OUTPUT_NAME)
  list(JOIN ARGN " " libraries)
  file(RELATIVE_PATH libraries_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(packaging/library.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install_library(windwright_model "${PROJECT_DESCRIPTION}: the model alone" ${openmp_runtime} -lm)
install(FILES src/windwright.h TYPE INCLUDE)
install(EXPORT windwright NAMESPACE windwright:: FILE windwright-targets.cmake
        DESTINATION ${package_dir})
write_basic_package_version_file(windwright-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES packaging/windwright-config.cmake
              ${PROJECT_BINARY_DIR}/windwright-config-version.cmake DESTINATION ${package_dir})

if(WINDWRIGHT_MODEL_ONLY)
  return()
endif()

install_library(windwright_shared "${PROJECT_DESCRIPTION}")
install(TARGETS windwright)

add_executable(describe tools/describe/main.c)
target_link_libraries(describe PRIVATE commands)
foreach(page windwright.1 completion.bash)
  set(template ${PROJECT_SOURCE_DIR}/packaging/${page})
  add_custom_command(OUTPUT ${page} COMMAND describe ${template} ${page}
                     DEPENDS describe ${template} VERBATIM)
endforeach()
add_custom_target(descriptions ALL DEPENDS windwright.1 completion.bash)
install(FILES ${PROJECT_BINARY_DIR}/windwright.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/completion.bash RENAME windwright
        DESTINATION ${data_dir}/bash-completion/completions)

install(FILES packaging/windwright.desktop DESTINATION ${data_dir}/applications)
install(FILES packaging/windwright.svg DESTINATION ${data_dir}/icons/hicolor/scalable/apps)

install(DIRECTORY samples DESTINATION ${data_dir}/windwright PATTERN *.py EXCLUDE)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md TYPE DOC)

# The manual links to the samples as if they lay beside it.
file(RELATIVE_PATH docs_to_samples ${CMAKE_INSTALL_FULL_DOCDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/windwright/samples)
file(CREATE_LINK ${docs_to_samples} ${PROJECT_BINARY_DIR}/samples-link SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/samples-link RENAME samples TYPE DOC)
