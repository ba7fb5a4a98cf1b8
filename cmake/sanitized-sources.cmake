# How far each folder is optimised under the sanitizers, which watch all of them alike.

# The tests spend most of their time in the solvers.
sources_in(solver_sources src/globe src/hex)
set_source_files_properties(${solver_sources} PROPERTIES COMPILE_FLAGS -O3)
# Optimising these takes longer than it saves in the tests.
sources_in(cold_sources src/world src/formats tools)
list(FILTER cold_sources EXCLUDE REGEX "/bench/plain\\.c$")
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_FLAGS -Og)
