# shellcheck shell=bash disable=SC2154
# What tools/dev gets from apt: the machine's own packages, and source packages and foreign ones for the cache.

install_packages() {
  if ! command -v apt-get >/dev/null; then
    command -v cmake >/dev/null && command -v ninja >/dev/null && return
    fail 1 "there is no apt-get here, so install CMake and Ninja by hand; on a Mac: brew install cmake ninja nasm"
  fi
  local package installed missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Abbrev}${Package} ' "$@" 2>/dev/null) || true
  for package in "$@"; do
    [[ $installed == *"i $package "* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail 1 "there is no sudo; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update || echo "tools/dev: some package lists could not be updated; trying those at hand" >&2
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null ||
    fail 1 "apt-get could not install: ${missing[*]}"
}

# private_apt FOLDER TYPE [SETTING...]: makes FOLDER/apt.conf, with lists of its own from the distribution's
# entries. The system's lists and architectures are left alone.
private_apt() {
  local folder=$1 type=$2 list
  mkdir -p "$folder"/{lists/partial,archives/partial,sources}
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
    if [[ -e $list ]]; then
      sed -E "/^deb-src /d; s/^deb /$type /; s/^Types:.*/Types: $type/" "$list" >"$folder/sources/${list##*/}"
    fi
  done
  : >"$folder/status"
  printf '%s\n' 'Dir::Etc::SourceList "/dev/null";' "Dir::Etc::SourceParts \"$folder/sources\";" \
    "Dir::State::Lists \"$folder/lists\";" "Dir::State::status \"$folder/status\";" "Dir::Cache \"$folder\";" \
    'Acquire::Retries "3";' "APT::Sandbox::User \"$(id -un)\";" "${@:3}" >"$folder/apt.conf"
  apt-get -qq -c "$folder/apt.conf" update || echo "tools/dev: some package lists could not be read" >&2
}

# fetch_sources FOLDER PACKAGE...: unpacks each source package that is not there yet, as FOLDER/PACKAGE. A mirror
# may list a version before it has it, so older ones are tried too. With no apt, it takes the release that CMake pins.
fetch_sources() {
  local folder=$1 work=$1/.apt package version
  rm -rf "$work"
  for package in "${@:2}"; do
    [[ ! -e $folder/$package ]] || continue
    if ! command -v apt-get >/dev/null; then
      cmake -DNAME="$package" -DFOLDER="$folder/$package" -P "$root/tools/targets/release.cmake" >&2
      continue
    fi
    [[ -e $work ]] || private_apt "$work" deb-src
    echo "Downloading the source of $package" >&2
    for version in $(apt-cache -c "$work/apt.conf" madison "$package" | cut -d '|' -f 2 | sort -Vru); do
      if (cd "$work" && apt-get -qq -c apt.conf source "$package=$version" >log 2>&1); then
        mv "$work/$package"-*/ "$folder/$package"
        break
      fi
    done
    [[ -e $folder/$package ]] || fail 1 "apt-get could not download the source of $package; see $work/log"
  done
  rm -rf "$work"
}

# unpack_sysroot FOLDER ARCHITECTURE PACKAGE...: unpacks the packages, and all that they need, for a cross compiler.
unpack_sysroot() {
  local folder=$1 work=$1/.apt file release to link
  private_apt "$work" deb "APT::Architecture \"$2\";" "APT::Architectures { \"$2\"; };"
  local download=(apt-get -qq -c "$work/apt.conf" install -y --download-only --no-install-recommends "${@:3}")
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  echo "Downloading ${*:3} for $2" >&2
  "${download[@]}" || "${download[@]}" --target-release "$release" || fail 1 "apt-get could not download them"
  for file in "$work"/archives/*.deb; do
    dpkg-deb -x "$file" "$folder"
  done
  rm -rf "$work"
  # Links such as libz.so name the root of the machine that they were meant for.
  find "$folder" -lname '/*' -printf '%l\0%p\0' | while read -rd '' to && read -rd '' link; do
    ln -sfn "$folder$to" "$link"
  done
  # The compiler brings its own C library, and two sets of headers would mix.
  dpkg -L {libc6,linux-libc}-dev-"$2"-cross | sed -n 's|^/usr/[^/]*/include/||p' |
    (cd "$folder/usr/include" && xargs rm -f 2>/dev/null) || true
}

# suite_apt FOLDER TYPE SUITE [SETTING...]: private_apt, for another suite of Debian's. It fails on other distributions.
suite_apt() {
  local mirror
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') || return 1
  mkdir -p "$1"
  echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $3 main" >"$1/suite.list"
  private_apt "$1" "$2" "Dir::Etc::SourceList \"$1/suite.list\";" 'Dir::Etc::SourceParts "/dev/null";' "${@:4}"
}

# unpack_unstable FOLDER PACKAGE...: unpacks Debian unstable's packages, and all that they need, unless FOLDER has them.
# They are this machine's, unless the first is named as godot:arm64 is.
unpack_unstable() {
  local folder=$1 work=$1/.apt file settings=()
  [[ $2 != *:* ]] || settings=("APT::Architecture \"${2#*:}\";" "APT::Architectures { \"${2#*:}\"; };")
  [[ ! -e $folder/.complete ]] || return 0
  rm -rf "$folder"
  echo "Downloading ${*:2} from Debian unstable" >&2
  suite_apt "$work" deb unstable "${settings[@]}" || return 1
  apt-get -qq -c "$work/apt.conf" install -y --download-only --no-install-recommends "${@:2}" >&2 || return 1
  for file in "$work"/archives/*.deb; do
    dpkg-deb -x "$file" "$folder" || return 1
  done
  rm -rf "$work"
  touch "$folder/.complete"
}
