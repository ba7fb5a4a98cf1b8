pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(test_dependencies INTERFACE)
target_include_directories(test_dependencies INTERFACE .)
target_link_libraries(test_dependencies INTERFACE windwright_model PkgConfig::CMOCKA)
if(TARGET windwright_library)
  target_link_libraries(test_dependencies INTERFACE windwright_library)
endif()

sources_in(support_sources support)
if(support_sources)
  add_library(test_support STATIC ${support_sources})
  target_link_libraries(test_support PUBLIC test_dependencies)
endif()

# tests/hex/test_wind.c becomes the program and the test hex_wind.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(source ${test_sources})
  string(REGEX REPLACE "/test_(.*)\\.c$" "_\\1" name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:test_support> test_dependencies)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
