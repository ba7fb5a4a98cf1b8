// The release. CMakeLists.txt reads it from here, so that the model also builds without CMake.
#ifndef WW_BASE_VERSION_H
#define WW_BASE_VERSION_H

#define WW_VERSION "2.0.0"

#endif
