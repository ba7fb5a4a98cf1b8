# GDAL and NetCDF are not linked: src/formats/gis loads them when a run needs them. This finds their
# headers and the names to load them by, or else leaves out the sources that call them.

if(NOT WINDWRIGHT_GIS)
  list(FILTER library_sources EXCLUDE REGEX "/formats/gis/(gdal|netcdf_[a-z]+)\\.c$")
  return()
endif()
list(FILTER library_sources EXCLUDE REGEX "/formats/gis/absent\\.c$")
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
  set_property(SOURCE src/formats/gis/gdal.c src/formats/gis/netcdf_library.c APPEND
               PROPERTY COMPILE_DEFINITIONS WW_${name}_FILE="${file}")
  list(APPEND gis_headers ${${name}_INCLUDE_DIRS})
  list(APPEND gis_files ${file})
endforeach()
