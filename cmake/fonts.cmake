# Finds the fonts that are built into the library, and sets font_source to a C file that holds them.

set(WINDWRIGHT_FONT_DIR /usr/share/fonts CACHE PATH "A folder under which the fonts to build in lie")

# In the order of ww_built_in, in src/render/text/typeset.h.
set(font_names EBGaramond12-Regular.otf EBGaramond12-Italic.otf NotoSerif-Regular.ttf
               NotoSerif-Italic.ttf NotoSans-Regular.ttf DejaVuSans.ttf)
set(font_files "")
set(missing_fonts "")
foreach(name ${font_names})
  file(GLOB_RECURSE found "${WINDWRIGHT_FONT_DIR}/${name}")
  if(found)
    list(GET found 0 first)
    list(APPEND font_files "${first}")
  else()
    string(APPEND missing_fonts "  ${name}\n")
  endif()
endforeach()
if(missing_fonts)
  message(FATAL_ERROR "These fonts are built into windwright, but are not under "
          "${WINDWRIGHT_FONT_DIR}:\n${missing_fonts}Install Debian's fonts-ebgaramond, "
          "fonts-noto-core and fonts-dejavu-core, or name a folder that holds the files with "
          "-DWINDWRIGHT_FONT_DIR=FOLDER.")
endif()

# A page fetches them instead: see tools/web/engine/fonts.c.
if(EMSCRIPTEN)
  list(REMOVE_ITEM library_sources ${PROJECT_SOURCE_DIR}/src/render/text/font_files.c)
  list(JOIN font_files "\n" lines)
  file(CONFIGURE OUTPUT built-in-fonts.txt CONTENT "${lines}")
  return()
endif()

set(font_source ${PROJECT_BINARY_DIR}/built_in_fonts.c)
set(font_script ${CMAKE_CURRENT_LIST_DIR}/embed-fonts.cmake)
add_custom_command(OUTPUT ${font_source} DEPENDS ${font_files} ${font_script} VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DFONTS=${font_files}" -DOUTPUT=${font_source}
                           -P ${font_script})
set_source_files_properties(${font_source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
