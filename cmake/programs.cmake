# The command, and the programs that measure and fit the model.

include(cmake/front-ends.cmake)
add_executable(windwright tools/cli/main.c)
target_link_libraries(windwright PRIVATE commands)

if(WINDWRIGHT_GIS)
  sources_in(calibrate_sources tools/calibrate)
  list(FILTER calibrate_sources EXCLUDE REGEX "/main\\.c$")
  add_library(calibration STATIC ${calibrate_sources})
  target_include_directories(calibration INTERFACE tools)
  target_link_libraries(calibration PUBLIC windwright_library PkgConfig::NETCDF)
  add_executable(calibrate tools/calibrate/main.c)
  target_link_libraries(calibrate PRIVATE calibration)
endif()

add_library(plain_propagator STATIC tools/bench/plain.c)
target_include_directories(plain_propagator INTERFACE tools)
target_compile_options(plain_propagator PRIVATE -fno-tree-vectorize)
target_link_libraries(plain_propagator PUBLIC windwright_library)

sources_in(bench_sources tools/bench)
list(FILTER bench_sources EXCLUDE REGEX "/plain\\.c$")
add_executable(bench ${bench_sources})
target_link_libraries(bench PRIVATE plain_propagator viewer)
add_dependencies(bench windwright)

# See tools/cli/brief_spin.c. Only GCC's runtime needs it, and not every linker can do it.
find_library(STATIC_GOMP libgomp.a PATHS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} NO_DEFAULT_PATH)
if(STATIC_GOMP AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(whole_gomp LINKER:--whole-archive,${STATIC_GOMP},--no-whole-archive)
  check_linker_flag(C ${whole_gomp} CAN_LINK_WHOLE_GOMP)
  if(CAN_LINK_WHOLE_GOMP)
    foreach(program windwright bench)
      target_sources(${program} PRIVATE tools/cli/brief_spin.c)
      target_link_options(${program} PRIVATE ${whole_gomp})
    endforeach()
  endif()
endif()
