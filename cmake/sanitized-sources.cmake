# How far each folder is optimised under the sanitizers, which watch all of them alike.

# The tests spend most of their time in the solvers.
sources_in(solver_sources src/globe src/hex)
set_source_files_properties(${solver_sources} PROPERTIES COMPILE_FLAGS -O3)
# Optimising these takes longer than it saves in the tests.
sources_in(cold_sources src/world src/formats tools)
list(FILTER cold_sources EXCLUDE REGEX "/bench/plain\\.c$")
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_FLAGS -Og)

# The fuzzer is steered by the parsers alone, since counting branches would slow all the rest.
if(WINDWRIGHT_FUZZ)
  sources_in(parser_sources src/base src/formats src/world)
  list(FILTER parser_sources EXCLUDE REGEX "/encode/|/noise\\.c$")
  set_property(SOURCE ${parser_sources} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()
