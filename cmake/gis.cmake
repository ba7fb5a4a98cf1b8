# GDAL and NetCDF are not linked: src/formats/gis loads them when a run needs them. This finds their
# headers and the names to load them by, or else leaves out the sources that call them.

set(gis_folder ${PROJECT_SOURCE_DIR}/src/formats/gis)
file(GLOB callers ${gis_folder}/gdal.c ${gis_folder}/netcdf_*.c)
if(NOT WINDWRIGHT_GIS)
  list(REMOVE_ITEM library_sources ${callers})
  return()
endif()
list(REMOVE_ITEM library_sources ${gis_folder}/absent.c)

pkg_check_modules(GDAL REQUIRED IMPORTED_TARGET gdal>=3.4)
pkg_check_modules(NETCDF REQUIRED IMPORTED_TARGET netcdf>=4.7)
foreach(name GDAL NETCDF)
  load_when_needed(${name} ${callers})
endforeach()
