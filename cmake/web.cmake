# The page's engine: the library and the C of tools/web, as windwright.js and windwright.wasm.
# tools/serve configures this, after building the other libraries.

file(GLOB engine_sources CONFIGURE_DEPENDS tools/web/*.c tools/web/engine/*.c)
add_executable(engine ${engine_sources})
set_target_properties(engine PROPERTIES OUTPUT_NAME windwright)
target_link_libraries(engine PRIVATE windwright_library ${WINDWRIGHT_NEEDS_STATIC_LIBRARIES})
target_link_directories(engine PRIVATE ${WINDWRIGHT_NEEDS_STATIC_LIBRARY_DIRS})
# EM_JS and EM_ASM are not standard C, and only JavaScript calls what is exported.
target_compile_options(engine PRIVATE -std=gnu17 -Wno-pedantic -Wno-missing-prototypes)

target_link_options(engine PRIVATE
  -O2 --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sWASM_BIGINT
  -sDYNAMIC_EXECUTION=0 # no eval, which the page's security policy forbids
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sMAXIMUM_MEMORY=2GB -sABORTING_MALLOC=0
  # cairo and GLib call functions through pointers of other types, which WebAssembly would refuse.
  -sEMULATE_FUNCTION_POINTER_CASTS
  # A browser optimises a function only for its next call, so one that swallows its callees is slow.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=30
  -sFORCE_FILESYSTEM -sEXPORTED_FUNCTIONS=_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=ccall,cwrap,UTF8ToString,stringToUTF8,lengthBytesUTF8,allocateUTF8,FS)

# Emscripten does not treat stb_image.h as a system header in this one respect.
set_source_files_properties(src/formats/image/stb_image.c PROPERTIES
                            COMPILE_OPTIONS -Wno-frame-larger-than)

# Every browser with SIMD has these instructions.
set_source_files_properties(tools/web/engine/memory.c PROPERTIES COMPILE_OPTIONS -mbulk-memory)
