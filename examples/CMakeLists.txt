# A project of its own, which builds against an installed windwright.
cmake_minimum_required(VERSION 3.21)
project(windwright_examples LANGUAGES C)

find_package(windwright 1 REQUIRED)

add_executable(sample_climate sample_climate.c)
target_link_libraries(sample_climate PRIVATE windwright::model m)

if(TARGET windwright::windwright)
  foreach(example draw_map brush_range)
    add_executable(${example} ${example}.c)
    target_link_libraries(${example} PRIVATE windwright::windwright)
  endforeach()
endif()
