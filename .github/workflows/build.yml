# Every package, and the tests on the systems that .ci/run cannot reach. vsprite is built by the manual's commands.
name: build
on:
  push:
    branches: [main]
    tags: ['*']
  pull_request:
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
env:
  GODOT_VERSION: 4.5-stable # The oldest that the addon serves.

jobs:
  debian:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        target: [linux, windows, aarch64, armhf, web, javascript, godot, love]
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - name: Get micromamba, for the bindings' macOS libraries
        if: matrix.target == 'godot' || matrix.target == 'love'
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Test and package for Linux
        if: matrix.target == 'linux'
        run: |
          git config --global --add safe.directory "$PWD"
          tools/dev install dpkg-dev file
          tools/dev test
          cpack --config build/CPackConfig.cmake -B build
          cpack --config build/CPackSourceConfig.cmake -B build
      - if: matrix.target != 'linux'
        run: tools/dev --target "$TARGET" package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          if-no-files-found: error
          path: |
            build*/vsprite*.deb
            build*/vsprite*.tar.gz
            build*/vsprite*.tgz
            build*/vsprite*.zip

  msvc:
    runs-on: windows-2022
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Install nasm, glad and cmocka
        run: |
          choco install --no-progress nasm
          python -m pip install glad2
          vcpkg install --classic cmocka:x64-windows
          cygpath -w "$PROGRAMFILES/NASM" "$VCPKG_INSTALLATION_ROOT/installed/x64-windows/bin" >>"$GITHUB_PATH"
          echo "CMAKE_PREFIX_PATH=$VCPKG_INSTALLATION_ROOT/installed/x64-windows" >>"$GITHUB_ENV"
      - run: cmake --preset unit -G 'Visual Studio 17 2022'
      - run: cmake --build --preset unit --parallel 4
      - run: ctest --preset unit --parallel 4 --no-tests=error

  apple:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - run: brew install cmocka ffmpeg nasm ninja && pip install glad2
      - run: cmake --preset unit -G Ninja
      - run: cmake --build --preset unit
      - run: ctest --preset unit --parallel 3 --no-tests=error
      - run: tools/dev --target macos test
      - name: Get Godot
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd "$RUNNER_TEMP"
          gh release download "$GODOT_VERSION" --repo godotengine/godot --pattern '*stable_macos.universal.zip'
          unzip -q Godot_*.zip
          echo "GODOT=$PWD/Godot.app/Contents/MacOS/Godot" >>"$GITHUB_ENV"
      - run: tools/dev --target ios package
      - uses: actions/upload-artifact@v4
        with:
          name: apple
          if-no-files-found: error
          path: |
            build-macos/vsprite*.tar.gz
            build-ios/vsprite*.zip

  android:
    runs-on: ubuntu-24.04 # It has an NDK.
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - name: Get Godot
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd "$RUNNER_TEMP"
          gh release download "$GODOT_VERSION" --repo godotengine/godot --pattern '*stable_linux.x86_64.zip'
          unzip -q Godot_*.zip
          echo "GODOT=$PWD/Godot_v${GODOT_VERSION}_linux.x86_64" >>"$GITHUB_ENV"
      - run: tools/dev --target android package
      - uses: actions/upload-artifact@v4
        with:
          name: android
          if-no-files-found: error
          path: |
            build-android/vsprite*.aar
            build-android/vsprite*.zip
      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          arch: x86_64
          target: google_apis
          script: tools/dev --target android test

  godot-for-all:
    needs: [debian, apple, android]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: '{godot,apple,android}'
          path: parts
      - run: find parts -name 'vsprite-godot-[0-9]*.zip' -exec unzip -oq {} -d all ';'
      - uses: actions/upload-artifact@v4
        with:
          name: vsprite-godot
          if-no-files-found: error
          include-hidden-files: true
          path: all
