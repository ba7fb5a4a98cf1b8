# What `cpack -G DEB` needs.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "windwright <windwright@maintainer.invalid>")
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/debian/finish.cmake)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"From a heightmap or a bare outline, windwright works out twelve months of
global wind, bends that wind round the mountains, lets the rain fall, runs
the rivers, and draws what grows.

This package holds the command with its viewer, the C library, the samples
and the manual.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-noto-cjk")
# dpkg-shlibdeps cannot see what is loaded later. Debian calls libgdal.so.32's package libgdal32,
# and librsvg-2.so.2's librsvg2-2.
list(TRANSFORM loaded_files REPLACE "-([0-9]+)\\.so\\." "\\1-" OUTPUT_VARIABLE loaded_packages)
list(TRANSFORM loaded_packages REPLACE "\\.so\\." "")
list(APPEND loaded_packages ${CPACK_DEBIAN_PACKAGE_DEPENDS})
list(JOIN loaded_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
file(CONFIGURE OUTPUT debian/triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/debian/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

include(CPack)
