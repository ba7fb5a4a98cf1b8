# The viewer and the command, all but main().

pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET sdl2>=2.26)
sources_in(viewer_sources tools/viewer tools/system)
add_library(viewer STATIC ${viewer_sources})
target_include_directories(viewer PUBLIC tools)
target_link_libraries(viewer PUBLIC windwright_library PkgConfig::WINDOW)

sources_in(command_sources tools/cli)
list(FILTER command_sources EXCLUDE REGEX "/(main|brief_spin)\\.c$")
add_library(commands STATIC ${command_sources})
target_link_libraries(commands PUBLIC viewer)
