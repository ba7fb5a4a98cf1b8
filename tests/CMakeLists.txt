pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(GIO REQUIRED IMPORTED_TARGET gio-2.0)

# A test spends its time in the product, so optimising its own code takes longer than it saves.
add_compile_options(-Og -Wframe-larger-than=4000000)

sources_in(support_sources support)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC WW_PROGRAM="$<TARGET_FILE:windwright>"
                           WW_SAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/samples"
                           WW_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
                           WW_HAS_GIS=$<BOOL:${WINDWRIGHT_GIS}>
                           WW_HAS_SVG=$<BOOL:${WINDWRIGHT_SVG}>)
add_dependencies(test_support windwright)
target_link_libraries(test_support PUBLIC windwright_library PkgConfig::CMOCKA)

# tests/hex/test_wind.c becomes the program and the test hex_wind.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(source ${test_sources})
  string(REGEX REPLACE "/test_(.*)\\.c$" "_\\1" name ${source})
  # Some make or check their files with GDAL or NetCDF, and the calibrator reads NetCDF.
  file(STRINGS ${source} gis_includes
       REGEX "^#include (<(gdal|ogr_|netcdf)|.*(gdal|wind)_files|\"calibrate/)")
  if(gis_includes AND NOT WINDWRIGHT_GIS)
    continue()
  endif()
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  if(gis_includes)
    target_link_libraries(${name} PRIVATE PkgConfig::GDAL PkgConfig::NETCDF)
  endif()
  if(name MATCHES "^calibrate_")
    target_link_libraries(${name} PRIVATE calibration)
  endif()
  if(name MATCHES "^viewer_")
    target_link_libraries(${name} PRIVATE viewer)
  endif()
  add_test(NAME ${name} COMMAND ${name})
endforeach()

set(cairo_leaks ${CMAKE_CURRENT_SOURCE_DIR}/support/cairo-leaks.txt)
set_tests_properties(cli_lost_work formats_sheets stress_no_memory_for_files stress_odd_worlds
                     PROPERTIES
                     ENVIRONMENT "LSAN_OPTIONS=print_suppressions=0:suppressions='${cairo_leaks}'")
target_link_libraries(viewer_desktop PRIVATE PkgConfig::GIO)
list(JOIN loaded_files " " loaded_names)
target_compile_definitions(formats_gis_loading PRIVATE WW_LOADED_FILES="${loaded_names}")
target_link_libraries(hex_solver PRIVATE plain_propagator)
foreach(name stress_no_memory stress_no_memory_for_files)
  target_link_options(${name} PRIVATE LINKER:--wrap=calloc,--wrap=g_try_malloc,--wrap=free
                      LINKER:--wrap=mmap,--wrap=munmap)
endforeach()
target_link_libraries(compatibility_releases PRIVATE commands)
foreach(release 1.0 2.0)
  string(REPLACE . _ name ${release})
  target_sources(compatibility_releases PRIVATE compatibility/${release}/embedder.c)
  set_source_files_properties(compatibility/${release}/embedder.c PROPERTIES
                              COMPILE_OPTIONS "-Dmain=embedder_${name};-Wno-missing-prototypes")
endforeach()

# tests/fuzz/fuzz_project.c becomes the program fuzz_project. As a test it replays the inputs in
# tests/fuzz/project/: the fuzzer's seeds, and whatever it has found.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source ${fuzz_sources})
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE "fuzz_" "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/" inputs ${name})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE windwright_library)
  if(WINDWRIGHT_FUZZ)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${name} PRIVATE fuzz/replay.c)
    add_test(NAME ${name} COMMAND ${name} ${inputs})
  endif()
endforeach()
