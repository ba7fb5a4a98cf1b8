# GDAL and NetCDF are not linked: src/formats/gis loads them when a run needs them. This finds their
# headers and the names to load them by, or else leaves out the sources that call them.

set(gis_folder ${PROJECT_SOURCE_DIR}/src/formats/gis)
file(GLOB callers ${gis_folder}/gdal.c ${gis_folder}/netcdf_*.c)
if(NOT WINDWRIGHT_GIS)
  list(REMOVE_ITEM library_sources ${callers})
  return()
endif()
list(REMOVE_ITEM library_sources ${gis_folder}/absent.c)
list(APPEND dependencies ${CMAKE_DL_LIBS})

pkg_check_modules(GDAL REQUIRED IMPORTED_TARGET gdal>=3.4)
pkg_check_modules(NETCDF REQUIRED IMPORTED_TARGET netcdf>=4.7)
foreach(name GDAL NETCDF)
  # By its soname, as the linker would; or by its path, on a system that has no sonames.
  list(GET ${name}_LINK_LIBRARIES 0 file)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${file} OUTPUT_VARIABLE facts ERROR_QUIET)
  if(facts MATCHES "SONAME +([^\n]+)")
    set(file ${CMAKE_MATCH_1})
  endif()
  set_property(SOURCE ${callers} APPEND PROPERTY COMPILE_DEFINITIONS WW_${name}_FILE="${file}")
  list(TRANSFORM ${name}_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE flags)
  set_property(SOURCE ${callers} APPEND PROPERTY COMPILE_OPTIONS ${flags})
  list(APPEND gis_files ${file})
endforeach()
