# How every source is compiled. All of it is set on the folder, so that none reaches a project
# that links the libraries.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
include_directories(src)

# Fused multiply-adds would make results depend on the processor. The other two flags change no
# value: they only let loops that hold a square root or a choice be vectorised.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla)
if(CMAKE_C_COMPILER_ID MATCHES "Clang")
  add_compile_options(-Wno-pass-failed) # `omp simd` is a hint, which Clang cannot always take
endif()
if(MINGW)
  add_compile_options(-Wno-float-conversion) # which its isnan() and isfinite() set off
endif()
if(NOT WINDWRIGHT_SANITIZE) # which pads every variable
  add_compile_options(-Wframe-larger-than=16384) # a browser's or a game's threads have small stacks
endif()
if(WINDWRIGHT_WERROR)
  add_compile_options(-Werror)
endif()
if(WINDWRIGHT_SANITIZE)
  add_compile_options(-g1 -fsanitize=address,undefined,float-cast-overflow
                      -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(WW_SANITIZED)
endif()

# Under strict C, glibc and musl hide POSIX until asked. macOS and the BSDs show everything, and
# would hide the rest if asked.
if(WIN32)
  set(posix_definition _FILE_OFFSET_BITS=64 _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
elseif(NOT CMAKE_SYSTEM_NAME MATCHES "Darwin|BSD|DragonFly")
  set(posix_definition _XOPEN_SOURCE=700)
endif()
set_source_files_properties(src/base/arena.c tools/bench/main.c PROPERTIES
                            COMPILE_DEFINITIONS _DEFAULT_SOURCE) # for madvise and wait4

# Clang 14 cannot call such a function from another file.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  include(CheckCSourceCompiles)
  check_c_source_compiles([[
    __attribute__((target_clones("avx2", "default"))) int zero(void) { return 0; }
    int main(void) { return zero(); }]] WINDWRIGHT_HAVE_TARGET_CLONES)
  if(WINDWRIGHT_HAVE_TARGET_CLONES)
    add_compile_definitions(WW_HAVE_TARGET_CLONES)
  endif()
endif()
