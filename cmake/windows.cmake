# The programs of the Windows zip. tools/package-windows configures this, after building the other
# libraries, and packs what it installs.

enable_language(RC)
include(cmake/front-ends.cmake)

# Windows has no way to pick one function by processor, so the whole program is linked twice, and
# tools/windows/launcher.c picks. Objects that are named take the place of an archive's own.
set(vectorised_sources "")
foreach(source ${model_sources} ${library_sources})
  file(STRINGS ${source} marks REGEX WW_VECTORISED LIMIT_COUNT 1)
  if(marks)
    list(APPEND vectorised_sources ${source})
  endif()
endforeach()
add_library(windwright-sse2 MODULE tools/cli/main.c)
add_library(windwright-avx2 MODULE tools/cli/main.c ${vectorised_sources})
# GCC takes Windows's stack to be aligned for AVX, which it is not (GCC's bug 54412). The assembler
# therefore writes only moves that need no alignment.
target_compile_options(windwright-avx2 PRIVATE -mavx2 -Wa,-muse-unaligned-vector-move)

file(CONFIGURE OUTPUT program.def CONTENT "EXPORTS\nmain\n")
foreach(program windwright-sse2 windwright-avx2)
  set_target_properties(${program} PROPERTIES PREFIX "")
  target_sources(${program} PRIVATE ${PROJECT_BINARY_DIR}/program.def)
  target_link_libraries(${program} PRIVATE -static commands ${WINDWRIGHT_NEEDS_STATIC_LDFLAGS}
                        ${WINDOW_STATIC_LDFLAGS})
  install(TARGETS ${program} DESTINATION lib)
endforeach()

set(icon ${PROJECT_SOURCE_DIR}/packaging/windwright.svg)
set(icon_commands "")
foreach(side_px 16 32 48 256)
  list(APPEND icon_commands COMMAND rsvg-convert -w ${side_px} -h ${side_px} -o icon-${side_px}.png
       ${icon})
  list(APPEND icon_pictures icon-${side_px}.png)
endforeach()
add_custom_command(OUTPUT windwright.ico DEPENDS ${icon} VERBATIM ${icon_commands}
                   COMMAND icotool --create -o windwright.ico ${icon_pictures})
configure_file(packaging/windows/resources.rc.in resources.rc @ONLY)
add_library(resources OBJECT ${PROJECT_BINARY_DIR}/resources.rc)
set_source_files_properties(${PROJECT_BINARY_DIR}/resources.rc PROPERTIES OBJECT_DEPENDS
  "${PROJECT_BINARY_DIR}/windwright.ico;${PROJECT_SOURCE_DIR}/packaging/windows/manifest.xml")

add_executable(windwright tools/windows/launcher.c)
add_executable(windwright-viewer WIN32 tools/windows/launcher.c)
foreach(launcher windwright windwright-viewer)
  target_compile_definitions(${launcher} PRIVATE ${posix_definition}
                             WW_VIEWER_ONLY=$<BOOL:$<TARGET_PROPERTY:WIN32_EXECUTABLE>>)
  target_link_libraries(${launcher} PRIVATE -static -municode resources)
  install(TARGETS ${launcher} DESTINATION .)
endforeach()

install(DIRECTORY samples docs DESTINATION . PATTERN *.py EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION .)
