# A script that writes the files FONTS as the C file OUTPUT. Strings compile many times faster than
# lists of numbers, and unlike the assembler's .incbin they work on every target.

set(entries "")
file(WRITE "${OUTPUT}.part" "#include \"base/text.h\"\n")
foreach(font ${FONTS})
  get_filename_component(name "${font}" NAME_WE)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ "${font}" bytes HEX)
  # Eight bytes to a match is quicker than one. The padding completes the last eight.
  file(SIZE "${font}" size)
  math(EXPR padding "(8 - ${size} % 8) % 8")
  string(REPEAT 00 ${padding} zeros)
  string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)"
         [[\\x\1\\x\2\\x\3\\x\4\\x\5\\x\6\\x\7\\x\8]] bytes "${bytes}${zeros}")
  file(APPEND "${OUTPUT}.part" "static const char ${name}[] = \"${bytes}\";\n")
  string(APPEND entries "{${name}, ${size}}, ")
endforeach()
file(APPEND "${OUTPUT}.part" "const ww_text ww_built_in_fonts[] = {${entries}};\n")
file(RENAME "${OUTPUT}.part" "${OUTPUT}")
