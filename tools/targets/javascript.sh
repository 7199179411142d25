# shellcheck shell=bash
# tools/dev --target javascript: the npm package, from the web target's libraries.
: "${root:?}" "${build:?}"
project=$root/bindings/javascript
output=$root/build-javascript

# The compiler, the linter and what the tests use, at the lock file's versions.
install_modules() {
  command -v npm >/dev/null || install_packages npm
  local stamp=$project/node_modules/.installed
  if ! cmp -s "$project/package-lock.json" "$stamp"; then
    # Under npm pack, its flags would reach this too.
    (cd "$project" && npm ci --include=dev --ignore-scripts --no-dry-run --no-audit --no-fund --loglevel=error >&2)
    cp "$project/package-lock.json" "$stamp"
  fi
}

binding_install() {
  (cross web install)
  install_packages firefox-esr webkit2gtk-driver xvfb xauth libgl1-mesa-dri
  install_modules
}

binding_package() {
  (cross web libraries vsprite-javascript)
  install_modules
  rm -rf "$project/dist" "$output"/vsprite-*.tgz
  "$project/node_modules/.bin/tsc" --project "$project" >&2
  cp -R "$root/build-web/javascript/." "$project/dist"
  mkdir -p "$output"
  (cd "$project" && npm pack --ignore-scripts --no-dry-run --pack-destination "$output" --loglevel=error >/dev/null)
  echo "$output"/vsprite-*.tgz
}

# A site to serve as it is: the examples, with the package installed as a user would.
make_examples() {
  local site=$output/examples
  rm -rf "$site"
  cp -R "$project/examples" "$site"
  npm install --prefix "$site" --offline --no-save --no-audit --no-fund --loglevel=error "$output"/vsprite-*.tgz >/dev/null
  cp "$project/node_modules/pixi.js/dist/pixi.min.mjs" "$build/share/vsprite/samples/"{creature,reveal}.webm "$site"
}

binding_test() {
  binding_install
  binding_package >/dev/null
  locked "$build/.lock" build_targets vsprite-cli vsprite-sample-clip vsprite-reveal-clip
  make_examples
  "$project/node_modules/.bin/tsc" --project "$project/examples" >&2
  "$project/node_modules/.bin/playwright" test --config "$project/tests/playwright.config.js" "$@"
}
