# What the scripts in this folder share: installing packages and building. Sourced, not run.
# shellcheck shell=bash disable=SC2034

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each need is a Debian package, then how to tell that it is there: a program or a pkg-config
# module. Needs without a test are only installed, on systems with apt, and optional ones only
# where the distribution has them.
build_needs=(
  "gcc program cc"
  "libc6-dev"
  "meson program meson"
  "ninja-build program ninja"
  "pkg-config program pkg-config"
  "python3 program python3"
  "gettext program msgfmt"
  "shared-mime-info program update-mime-database"
  "libglib2.0-dev module gio-2.0 >= 2.74"
  "libgtk-4-dev module gtk4 >= 4.8"
  "libadwaita-1-dev module libadwaita-1 >= 1.2"
  "libarchive-dev module libarchive"
  "libdw-dev module libdw"
  "libelf-dev module libelf"
  "libiberty-dev"
  "libsqlite3-dev module sqlite3"
  "libtraceevent-dev module libtraceevent"
  "liblzma-dev module liblzma"
  "libxxhash-dev module libxxhash >= 0.8"
  "libzstd-dev module libzstd >= 1.4"
  "zlib1g-dev module zlib"
  "adwaita-icon-theme"
  "librsvg2-common"
  "fonts-cantarell"
)
recorder_needs=(
  "khronos-api"
  "libjpeg-dev module libjpeg"
  "libvulkan-dev module vulkan"
)
[[ " $* " == *" -Drecorder=false "* ]] || build_needs+=("${recorder_needs[@]}")
test_needs=(
  "libjson-glib-dev module json-glib-1.0"
  "libegl-dev module egl"
  "libgl-dev module gl"
  "librenderdoc-dev optional"
  "libx11-dev module x11"
  "libegl-mesa0"
  "libglx-mesa0"
  "libgl1-mesa-dri"
  "cmark-gfm program cmark-gfm"
  "xvfb program xvfb-run"
  "xauth program xauth"
  "xdotool program xdotool"
  "x11-xkb-utils program setxkbmap"
  "dbus-daemon program dbus-run-session"
  "desktop-file-utils program desktop-file-validate"
  "appstream program appstreamcli"
  "man-db program man"
  "libglib2.0-bin program gio"
  "jq program jq"
  "locales"
  "glslang-tools program glslangValidator"
  "libxcb1-dev module xcb"
  "mesa-vulkan-drivers"
  "vulkan-tools program vkcube"
  "vulkan-validationlayers"
)

has_apt() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

is_met() {
  local package=$1 kind=${2:-} what=${3:-}
  case $kind in
    program) command -v "$what" >/dev/null ;;
    module) pkg-config --exists "$what" 2>/dev/null ;;
    optional) is_met "$package" || [[ $(LC_ALL=C apt-cache policy "$package") != *Candidate:\ [0-9]* ]] ;;
    *) ! has_apt || [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ;;
  esac
}

# Fills "missing" with the packages of the unmet needs, and "described" with a line for each.
find_missing() {
  local need package kind what
  missing=() described=()
  for need in "$@"; do
    read -r package kind what <<<"$need"
    if ! is_met "$package" "$kind" "$what"; then
      missing+=("$package")
      described+=("  $package${what:+ (the $kind $what)}")
    fi
  done
}

give_up() {
  printf '%s\n' "$1" "${described[@]}" >&2
  exit 1
}

install_needs() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  find_missing "$@"
  ((${#missing[@]} > 0)) || return 0
  has_apt || give_up "Install these with your package manager, then try again. The names are Debian's:"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || give_up "Install these packages as root, then try again:"
    as_root=(sudo "${as_root[@]}")
  fi

  echo "Installing missing packages with apt-get: ${missing[*]}" >&2
  # One broken third-party source fails the update, yet Debian's own lists are then fresh.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
  find_missing "$@"
  "${as_root[@]}" apt-get install -qq -y --no-install-recommends "${missing[@]}" </dev/null >&2
  find_missing "$@"
  ((${#missing[@]} == 0)) ||
    give_up "These are too old on this system. Lanescope needs Debian 12, Ubuntu 24.04 or later:"
}

# usage: build FOLDER [MESON-OPTION...]
build() {
  local folder=$1
  shift
  if [[ ! -f $folder/build.ninja ]]; then
    meson setup "$@" "$folder" "$project"
  elif (($# > 0)); then
    meson configure "$@" "$folder"
  fi
  meson compile -C "$folder"
}
