# shellcheck shell=bash disable=SC2154
# What the packages for Android and iOS share.

# copy_library_notices FOLDER: vsprite's licence, and the notices of all that the slice in use has linked in.
copy_library_notices() {
  copy_notices "$1/notices"
  mkdir "$1/notices/glad"
  cp "$cross_build"/src/gl/generated/glad/include/{glad/gl.h,KHR/khrplatform.h} "$1/notices/glad"
  cp "$root/LICENSE" "$1"
}

make_godot_addon() {
  if_possible "the Godot addon for $target" binding godot addon "$target"
}
