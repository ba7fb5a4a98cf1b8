# shellcheck shell=bash disable=SC2154 # tools/libraries/build sets prefix and cores
# For tools/libraries/build: how MinGW is called, and the recipes that are Windows's own.

toolchain=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../cmake/mingw.cmake")
mingw=x86_64-w64-mingw32

# with_cmake OPTIMISATION [OPTIONS]
with_cmake() {
    cmake -S . -B mingw -G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release \
        -DBUILD_SHARED_LIBS=OFF -DCMAKE_C{,XX}_FLAGS_RELEASE="-DNDEBUG $1" \
        -DCMAKE_INSTALL_LIBDIR:PATH=lib \
        -DCMAKE_{INSTALL_PREFIX,PREFIX_PATH,FIND_ROOT_PATH}="$prefix" "${@:2}"
    cmake --build mingw --target install
}

# with_meson OPTIMISATION [OPTIONS]
with_meson() {
    cat >mingw.ini <<END
[binaries]
c = '$mingw-gcc-posix'
cpp = '$mingw-g++-posix'
ar = '$mingw-ar'
windres = '$mingw-windres'
pkgconfig = 'pkg-config'
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
[properties]
needs_exe_wrapper = true
END
    meson setup mingw --cross-file mingw.ini --prefix "$prefix" --libdir lib \
        --wrap-mode nodownload --default-library static -Ddebug=false -Doptimization="${1#-O}" \
        "${@:2}"
    meson install -C mingw
}

# with_autotools FOLDER OPTIMISATION [OPTIONS]
with_autotools() {
    ./configure --host=$mingw --build=x86_64-linux-gnu CC=$mingw-gcc-posix CXX=$mingw-g++-posix \
        --prefix="$prefix" --disable-shared --disable-dependency-tracking CFLAGS=-O0 "${@:3}"
    make -C "$1" -j "$cores" install CFLAGS="-w $2"
}

build_zlib() {
    CC=$mingw-gcc-posix AR=$mingw-ar RANLIB=$mingw-ranlib CFLAGS=-O2 \
        ./configure --static --prefix="$prefix"
    make -j "$cores" install
}

build_pixman() {
    with_meson -O2 -D{tests,gtk,libpng,openmp,mmx}=disabled
}

build_cairo() {
    # Its Windows locks are set up by the first caller, which is not safe among threads. POSIX's
    # need no setting up.
    sed -i 's/^#elif defined(_WIN32).*/#elif 0/' src/cairo-mutex-impl-private.h
    with_autotools src -O2 --disable-{xlib,xcb,ft,fc,ps,script,interpreter,gobject,trace,win32} \
        --enable-pthread ax_cv_c_float_words_bigendian=no \
        CPPFLAGS="-D_FORTIFY_SOURCE=0 -I$prefix/include" LDFLAGS="-L$prefix/lib"
}

build_glib() {
    # Only the core is wanted, and in English. The rest needs libffi and gettext.
    sed -i -E -e "/^ *subdir\('(gobject|gthread|gmodule|gio|fuzzing|tests|docs.*)'\)/d" \
        -e "/^libffi_dep = /d" -e "s/subproject\('proxy-libintl'\).*/declare_dependency()/" \
        meson.build
    cat >libintl.h <<'END'
#define gettext(text) ((char *)(text))
#define dgettext(domain, text) gettext(text)
#define dcgettext(domain, text, category) gettext(text)
#define dngettext(domain, one, many, count) gettext((count) == 1 ? (one) : (many))
#define textdomain(domain) "messages"
#define bindtextdomain(domain, folder)
#define bind_textdomain_codeset(domain, codeset)
END
    with_meson -O2 -D{tests,glib_assert}=false -Dc_args=-DPCRE2_STATIC -D{nls,glib_debug}=disabled
}

build_harfbuzz() {
    with_cmake "-Os -DHB_NO_AAT -DHB_NO_BUFFER_MESSAGE -DHB_NO_BUFFER_VERIFY" -DHB_BUILD_SUBSET=OFF
}

# The viewer needs only a window, its events, and a way to copy pixels to it.
build_sdl() {
    with_cmake -O2 -DSDL2_DISABLE_SDL2MAIN=ON -DSDL_LIBC=ON -DSDL_{SHARED,TEST}=OFF \
        -DSDL_{AUDIO,RENDER,JOYSTICK,HAPTIC,HIDAPI,SENSOR,POWER,DIRECTX,XINPUT}=OFF \
        -DSDL_{OPENGL,OPENGLES,VULKAN,OFFSCREEN}=OFF
}
