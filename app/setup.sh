# shellcheck shell=bash
# The set-up that the scripts in app/ and tests/ share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# list_packages GROUP...: prints those groups of app/packages.
list_packages() {
  awk -v wanted=" $* " '
    /^\[/ { group = substr($1, 2, length($1) - 2); next }
    /^[^#]/ && index(wanted, " " group " ") { print $1 }
  ' "$root/app/packages"
}

is_installed() {
  [ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | head -n 1)" = installed ]
}

# install_packages GROUP...
install_packages() {
  local wanted missing=() as_root=() package
  mapfile -t wanted < <(list_packages "$@")

  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt, so nothing is installed for you. Plait needs what Debian calls:" >&2
    echo "  ${wanted[*]}" >&2
    return 0
  fi

  for package in "${wanted[@]}"; do
    is_installed "$package" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi

  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# install_from_conda_forge PREFIX PACKAGE...: makes that prefix, unless it has them all.
install_from_conda_forge() {
  local prefix=$1 package is_whole=true
  shift
  for package; do
    compgen -G "$prefix/conda-meta/$package-[0-9]*.json" >/dev/null || is_whole=false
  done
  ! "$is_whole" || return 0

  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba on the PATH, to install: $*" >&2
    return 1
  fi
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@" >&2
}

# configure FOLDER [MESON OPTION...]: sets up a build folder, unless it has been.
configure() {
  local folder=$1
  shift
  [ -f "$folder/build.ninja" ] || meson setup "$folder" "$root" "$@" >&2
}
