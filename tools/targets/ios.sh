# shellcheck shell=bash disable=SC2034,SC2154
# iOS and its simulator, with Xcode. cross.sh says what this file provides.
slices=(iphoneos-arm64 iphonesimulator-arm64 iphonesimulator-x86_64)
parts=(video audio)
toolchain=$root/cmake/toolchains/ios.cmake
options=(-DVSPRITE_{TOOLS,SAMPLES,TESTS,SDL_GPU,INSTALL}"=OFF")
ios_build=$root/build-ios

# shellcheck source=tools/targets/phones.sh
source "$root/tools/targets/phones.sh"

find_sdk() {
  compiler=$(xcrun --sdk iphoneos --find clang 2>/dev/null) ||
    fail 69 "building for iOS needs a Mac with Xcode and its iOS SDK, which the command-line tools alone lack"
}

select_slice() {
  toolchain_options=(-DVSPRITE_IOS_SDK="${1%-*}" -DCMAKE_OSX_ARCHITECTURES="${1#*-}")
}

# As cross_project, but not for the simulator.
cross_device_project() {
  slices=(iphoneos-arm64)
  cross_project "$@"
}

pack_framework() {
  local name stage built=lib/vsprite.framework
  name=vsprite-$(print_version)-ios
  stage=$ios_build/stage
  for_each_slice cross_make vsprite-framework
  rm -rf "$stage" "$ios_build/vsprite-"*-ios.zip
  mkdir -p "$stage/simulator"
  cp -R "$ios_build/iphonesimulator-arm64/$built" "$stage/simulator"
  xcrun lipo -create "$ios_build"/iphonesimulator-{arm64,x86_64}/$built/vsprite \
    -output "$stage/simulator/vsprite.framework/vsprite"
  copy_library_notices "$stage/$name"
  quietly xcodebuild -create-xcframework -framework "$ios_build/iphoneos-arm64/$built" \
    -framework "$stage/simulator/vsprite.framework" -output "$stage/$name/vsprite.xcframework"
  (cd "$stage" && cmake -E tar cf "../$name.zip" --format=zip "$name")
  echo "$ios_build/$name.zip"
}

make_package() {
  locked "$ios_build/.lock" pack_framework
  make_godot_addon
}
