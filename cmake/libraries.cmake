# windwright::model and windwright::windwright, for other programs, and windwright_library, through
# which this project's programs and tests reach the internals. Each source is compiled once.

include(CheckLinkerFlag)
include(GNUInstallDirs)

# Other programs get a folder that holds the public header alone.
configure_file(src/windwright.h include/windwright.h COPYONLY)
set(public_headers $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set(fit_for_sharing C_VISIBILITY_PRESET hidden)

if(MINGW)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a) # Windows has none of their DLLs, not even OpenMP's
endif()
if(EMSCRIPTEN) # one thread, and no shared library
  # Every browser with SIMD has the next two. Unrolled loops are larger, and vectorised less often.
  add_compile_options(-msimd128 -mnontrapping-fptoint -msign-ext -fno-unroll-loops)
else()
  list(APPEND fit_for_sharing POSITION_INDEPENDENT_CODE ON)
  if(WINDWRIGHT_MODEL_ONLY)
    find_package(OpenMP COMPONENTS C)
  else()
    find_package(OpenMP REQUIRED COMPONENTS C)
  endif()
endif()
if(NOT OpenMP_C_FOUND)
  add_compile_options(-fopenmp-simd -Wno-unknown-pragmas)
endif()

# The model opens no file and prints nothing, so that a game can embed it.
sources_in(model_sources src/base src/grid src/terrain src/globe src/hex src/climate src/weather
           src/voyage src/world/core)
set(model_only_source ${PROJECT_SOURCE_DIR}/src/world/core/model_only.c)
list(REMOVE_ITEM model_sources ${model_only_source})
add_library(windwright_objects OBJECT ${model_sources})
set_target_properties(windwright_objects PROPERTIES ${fit_for_sharing})
add_library(windwright_model STATIC $<TARGET_OBJECTS:windwright_objects> ${model_only_source})
add_library(windwright::model ALIAS windwright_model)
set_target_properties(windwright_model PROPERTIES ${fit_for_sharing}
                      OUTPUT_NAME windwright-model EXPORT_NAME model)
target_include_directories(windwright_model INTERFACE ${public_headers})
if(OpenMP_C_FOUND)
  target_link_libraries(windwright_objects PRIVATE OpenMP::OpenMP_C)
  target_link_libraries(windwright_model PRIVATE $<BUILD_INTERFACE:OpenMP::OpenMP_C>)
  # Once installed, it needs the runtime that it was built for, whatever compiler links it.
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(openmp_runtime -lgomp)
  else()
    set(openmp_runtime ${OpenMP_C_LIBRARIES})
  endif()
  foreach(library ${openmp_runtime})
    target_link_libraries(windwright_model INTERFACE $<INSTALL_INTERFACE:${library}>)
  endforeach()
endif()
target_link_libraries(windwright_model PRIVATE m)

if(WINDWRIGHT_MODEL_ONLY)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(WINDWRIGHT_NEEDS REQUIRED IMPORTED_TARGET
                  cairo>=1.16 harfbuzz>=6.0 fribidi>=1.0
                  libpng>=1.6 libjpeg>=2.0 libtiff-4>=4.5 libwebp>=1.0 zlib>=1.2.11
                  glib-2.0>=2.72 jansson>=2.13 libzip>=1.7)
find_path(WINDWRIGHT_STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED) # 2.27 or later
set(dependencies PkgConfig::WINDWRIGHT_NEEDS $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C> m
                 ${CMAKE_DL_LIBS})

# For a library that pkg-config has found as NAME, and that is not linked: gives the sources that
# call it its headers, and the name to load it by as WW_NAME_FILE.
function(load_when_needed name)
  # By its soname, as the linker would; or by its path, on a system that has no sonames.
  list(GET ${name}_LINK_LIBRARIES 0 file)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${file} OUTPUT_VARIABLE facts ERROR_QUIET)
  if(facts MATCHES "SONAME +([^\n]+)")
    set(file ${CMAKE_MATCH_1})
  endif()
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_DEFINITIONS WW_${name}_FILE="${file}")
  list(TRANSFORM ${name}_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE flags)
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS ${flags})
  set(loaded_files ${loaded_files} ${file} PARENT_SCOPE)
endfunction()

if(WINDWRIGHT_SVG)
  pkg_check_modules(RSVG REQUIRED librsvg-2.0>=2.52)
  load_when_needed(RSVG ${PROJECT_SOURCE_DIR}/src/formats/image/svg.c)
endif()

sources_in(library_sources src/import src/render src/formats src/world)
list(FILTER library_sources EXCLUDE REGEX "/src/world/core/")
include(${CMAKE_CURRENT_LIST_DIR}/gis.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/fonts.cmake)
add_library(windwright_library STATIC ${library_sources} ${font_source}
            $<TARGET_OBJECTS:windwright_objects>)
set_target_properties(windwright_library PROPERTIES ${fit_for_sharing})
target_include_directories(windwright_library SYSTEM PRIVATE ${WINDWRIGHT_STB_DIR})
target_link_libraries(windwright_library PUBLIC ${dependencies})
target_compile_definitions(windwright_library PUBLIC ${posix_definition})

if(EMSCRIPTEN OR WIN32)
  return()
endif()

add_library(windwright_shared SHARED $<TARGET_OBJECTS:windwright_objects>
                                     $<TARGET_OBJECTS:windwright_library>)
add_library(windwright::windwright ALIAS windwright_shared)
set_target_properties(windwright_shared PROPERTIES OUTPUT_NAME windwright EXPORT_NAME windwright
                      VERSION ${PROJECT_VERSION} SOVERSION 1 # programs linked against 1.0 still run
                      EXCLUDE_FROM_ALL ${WINDWRIGHT_SANITIZE})
target_include_directories(windwright_shared INTERFACE ${public_headers})
target_link_libraries(windwright_shared PRIVATE ${dependencies})

# GCC leaves cloned functions visible in spite of hidden visibility, so name those of the header.
file(READ src/windwright.h header)
string(REGEX MATCHALL "\n[a-z][a-z_ ]* \\*?ww_[a-z_]+\\(" functions "${header}")
list(FILTER functions EXCLUDE REGEX "typedef")
list(TRANSFORM functions REPLACE "^.*[ *](ww_[a-z_]+)\\($" "\\1")
set(exports ${PROJECT_BINARY_DIR}/exports.map)
file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: ${functions}; local: *; };\n")
check_linker_flag(C "LINKER:--version-script=${exports}" WINDWRIGHT_HAVE_VERSION_SCRIPT)
if(WINDWRIGHT_HAVE_VERSION_SCRIPT)
  target_link_options(windwright_shared PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(windwright_shared PROPERTIES LINK_DEPENDS ${exports})
endif()
