# shellcheck shell=bash disable=SC2034,SC2154
# What stands in for Xcode on Linux: conda-forge's Clang and LLD, and an SDK put together from the files of its zig,
# which has macOS's C headers, the list of what libSystem exports, and the source of libc++. There are no frameworks.

# zig's libc++ has no __config_site. With the vendor's annotations, a static library asks no more of a game's libc++
# than the oldest macOS has.
print_cxx_config() {
  local name
  for name in ABI_VERSION=1 ABI_NAMESPACE=__1 HARDENING_MODE_DEFAULT=2 PSTL_BACKEND_SERIAL= \
    HAS_{THREADS,MONOTONIC_CLOCK,TERMINAL,FILESYSTEM,RANDOM_DEVICE,LOCALIZATION,UNICODE,WIDE_CHARACTERS}=1 \
    HAS_VENDOR_AVAILABILITY_ANNOTATIONS=1; do
    echo "#define _LIBCPP_${name%=*} ${name#*=}"
  done
}

# Nothing here lists what the system's libc++ exports, so the parts that vsprite calls are linked in.
build_cxx_runtime() { # KIT
  local zig=$1/lib/zig work=$1/work each
  local sources=(
    libcxx/src/{chrono,error_category,exception,functional,hash,memory,mutex,mutex_destructor}.cpp
    libcxx/src/{new_helpers,stdexcept,string,system_error,verbose_abort}.cpp
    libcxxabi/src/{abort_message,fallback_malloc,private_typeinfo,stdlib_{exception,new_delete,stdexcept,typeinfo}}.cpp
    libcxxabi/src/cxa_{aux_runtime,default_handlers,exception,exception_storage,guard,handlers,personality,virtual}.cpp
  )
  for each in "${slices[@]}"; do
    mkdir -p "$work/$each"
    printf '%s\0' "${sources[@]/#/$zig/}" | (cd "$work/$each" && xargs -0 -n 1 -P "$(nproc)" \
      "$1/bin/clang-20" --target="$each-apple-macos$(oldest_macos "$each")" -isysroot "$1/sdk" -std=c++23 -Os -w \
      -fvisibility=hidden -DNDEBUG -DLIBCXX_BUILDING_LIBCXXABI -DLIBCXXABI_{SILENT,NON_DEMANGLING}_TERMINATE \
      -D_LIBCPP_{BUILDING_LIBRARY,REMOVE_TRANSITIVE_INCLUDES} -D_LIBCXXABI_BUILDING_LIBRARY \
      -D_LIBC{PP,XXABI}_DISABLE_VISIBILITY_ANNOTATIONS -I"$zig"/{libcxx/src,libcxxabi/include} -c)
  done
  "$1/bin/llvm-libtool-darwin-20" -static -no_warning_for_no_symbols -o "$1/sdk/usr/lib/libc++.a" "$work"/*/*.o
  rm -rf "$work"
}

make_kit() { # FOLDER
  local zig=$1/lib/zig sdk=$1/sdk name
  from_conda_forge "$1" zig_impl_linux-64=0.15.2 clang-20 lld=20 llvm-tools-20
  mkdir -p "$sdk/usr/lib"
  cp -R "$zig/libc/include/any-macos-any" "$sdk/usr/include"
  mkdir -p "$sdk/usr/include/c++"
  cp -R "$zig/libcxx/include" "$sdk/usr/include/c++/v1"
  cp -R "$zig/libcxxabi/include/." "$sdk/usr/include/c++/v1"
  { print_cxx_config && cat "$zig/libcxx/include/__config"; } >"$sdk/usr/include/c++/v1/__config"
  for name in System m pthread; do
    cp "$zig/libc/darwin/libSystem.tbd" "$sdk/usr/lib/lib$name.tbd"
  done
  build_cxx_runtime "$1"
}

# Sets `compiler`, `lipo` and `kit_options`. As on a Mac, each slice's -arch overrules the target's processor.
use_kit() {
  local kit
  kit=$cache/macos-kit-$(declare -f make_kit print_cxx_config build_cxx_runtime | cksum | cut -d ' ' -f 1)
  [[ -e $kit/.complete ]] || command -v micromamba >/dev/null ||
    fail 69 "building for macOS needs a Mac with Xcode, or micromamba to get Clang and macOS's headers from conda-forge"
  locked "$cache/macos-kit.lock" fill_once "$kit" make_kit
  # CMake asks the machine that it runs on whether its macOS has @rpath, and Linux gives no answer.
  [[ -e $kit/rpath.cmake ]] || echo 'set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,)' >"$kit/rpath.cmake"
  compiler=$kit/bin/clang-20
  lipo=$kit/bin/llvm-lipo-20
  kit_options=(
    -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_OSX_SYSROOT="$kit/sdk" -DCMAKE_C_COMPILER="$compiler"
    -DCMAKE_CXX_COMPILER="$kit/bin/clang++-20" -DCMAKE_{C,CXX}_COMPILER_TARGET=x86_64-apple-macos
    -DCMAKE_{EXE,SHARED,MODULE}_LINKER_FLAGS_INIT=-fuse-ld=lld -DCMAKE_AR="$kit/bin/llvm-ar-20"
    -DCMAKE_RANLIB="$kit/bin/llvm-ranlib-20" -DCMAKE_INSTALL_NAME_TOOL="$kit/bin/llvm-install-name-tool-20"
    -DCMAKE_USER_MAKE_RULES_OVERRIDE="$kit/rpath.cmake"
  )
}
