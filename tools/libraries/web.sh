# shellcheck shell=bash disable=SC2154 # tools/libraries/build sets prefix and cores
# For tools/libraries/build: how Emscripten is called, and the recipes that are WebAssembly's own.

# with_cmake OPTIMISATION [OPTIONS]
with_cmake() {
    emcmake cmake -S . -B wasm -G Ninja -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_C{,XX}_FLAGS_RELEASE="-DNDEBUG -msimd128 $1" -DCMAKE_INSTALL_LIBDIR:PATH=lib \
        -DCMAKE_CROSSCOMPILING_EMULATOR=/usr/bin/node \
        -DCMAKE_{INSTALL_PREFIX,PREFIX_PATH,FIND_ROOT_PATH}="$prefix" "${@:2}"
    cmake --build wasm --target install
}

# with_meson OPTIMISATION [OPTIONS]
with_meson() {
    cat >wasm.ini <<'END'
[binaries]
c = 'emcc'
cpp = 'em++'
ar = 'emar'
pkgconfig = 'pkg-config'
[host_machine]
system = 'emscripten'
cpu_family = 'wasm32'
cpu = 'wasm32'
endian = 'little'
[properties]
have_c99_vsnprintf = true
have_c99_snprintf = true
have_unix98_printf = true
END
    # Meson would ask for shared memory, which a page has only if its host sends special headers.
    sed -i "s/dependency('threads'[^)]*)/declare_dependency()/" meson.build
    meson setup wasm --cross-file wasm.ini --prefix "$prefix" --libdir lib --wrap-mode nodownload \
        --default-library static -D{debug,b_staticpic}=false -Doptimization="${1#-O}" \
        "${@:2}"
    meson install -C wasm
}

# with_autotools FOLDER OPTIMISATION [OPTIONS]. Probes link many times faster if not optimised.
with_autotools() {
    EM_PKG_CONFIG_PATH=$PKG_CONFIG_LIBDIR emconfigure ./configure --host=wasm32-unknown-linux \
        --prefix="$prefix" --disable-shared --disable-dependency-tracking CFLAGS=-O0 "${@:3}"
    make -C "$1" -j "$cores" install CFLAGS="-w -msimd128 $2"
}

build_zlib() {
    CFLAGS=-O2 emconfigure ./configure --static --prefix="$prefix"
    make -j "$cores" install
}

build_pixman() {
    with_meson -O3 -Dc_args=-msimd128 -D{tests,gtk,libpng,openmp}=disabled
}

build_cairo() {
    with_autotools src -O2 --disable-{xlib,xcb,ft,fc,ps,script,interpreter,gobject,trace,pthread} \
        ax_cv_c_float_words_bigendian=no \
        CPPFLAGS="-DCAIRO_NO_MUTEX -I$prefix/include" LDFLAGS="-L$prefix/lib"
}

build_glib() {
    # Only the core is wanted. The rest needs libffi and a network.
    sed -i -E -e "/^ *subdir\('(gobject|gthread|gmodule|gio|fuzzing|tests|docs.*)'\)/d" \
        -e "/^libffi_dep = /d" meson.build
    sed -i "s/executable('gtester'/static_library('gtester'/" glib/meson.build # it cannot be linked
    with_meson -Os -D{tests,xattr,glib_assert}=false -Dc_args=-D__GCC_HAVE_SYNC_COMPARE_AND_SWAP_4 \
        -D{nls,selinux,libmount,libelf,glib_debug}=disabled
}

build_harfbuzz() {
    with_cmake "-Os -DHB_NO_MT -DHB_NO_AAT -DHB_NO_BUFFER_MESSAGE -DHB_NO_BUFFER_VERIFY" \
        -DHB_BUILD_SUBSET=OFF
}
