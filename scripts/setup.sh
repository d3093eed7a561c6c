# shellcheck shell=bash
# What the scripts here share: getting packages, and building. It is sourced, never run. It talks
# on standard error only, reads nothing from standard input, and keeps the working directory.

root=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.." && pwd -P)
build=$root/build
venv=$root/build-venv
# shellcheck disable=SC2034 # The scripts that source this file use it.
with_bindings=(-DCONNECTK_BINDINGS=ON "-DPython_EXECUTABLE=$venv/bin/python")

# Each is a Debian package, then the command, header or Python module that shows it elsewhere.
program_needs=(
  g++:command:c++
  cmake:command:cmake
  ninja-build:command:ninja
  libboost-program-options-dev:header:boost/program_options.hpp
  libfmt-dev:header:fmt/core.h
  libyaml-cpp-dev:header:yaml-cpp/yaml.h
  nlohmann-json3-dev:header:nlohmann/json.hpp
  libutf8proc-dev:header:utf8proc.h
  libcsv-dev:header:csv.h
  libfast-float-dev:header:fast_float/fast_float.h
  libminizip-dev:header:minizip/zip.h
  zlib1g-dev:header:zlib.h
  libncurses-dev:header:curses.h
  libboost-dev:header:boost/beast/http/parser.hpp
)
# shellcheck disable=SC2034 # The scripts that source this file use it.
test_needs=(
  "${program_needs[@]}"
  catch2:header:catch2/catch.hpp:catch2/catch_all.hpp
  python3:command:python3
  python3-pexpect:module:pexpect
  python3-pyte:module:pyte
  parallel:command:parallel
)

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

# For bad arguments, in a script that has set `usage`.
refuse() {
  say "$1"
  echo "${usage-}" >&2
  exit 2
}

has_command() { command -v "$1" >/dev/null; }
has_header() { "${CXX:-c++}" -std=c++20 -E -x c++ - <<<"#include <$1>" &>/dev/null; }
# The same Python that tests/CMakeLists.txt picks.
has_module() { PATH=/usr/bin:$PATH python3 -c "import $1" &>/dev/null; }
has_package() { dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed; }

cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

can_install() {
  has_command apt-get && has_command dpkg-query && { ((EUID == 0)) || has_command sudo; }
}

install_packages() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  say "installing $*"
  # One dead source makes the update fail, though the others may have all that is needed.
  "${apt[@]}" update || true
  "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null ||
    fail "could not install them; as root, run: apt-get update && apt-get install $*"
} </dev/null >&2

# Installs the missing ones among the needs given, or else names them and exits.
require() {
  local need package kind signs sign packages=() names=()
  for need in "$@"; do
    IFS=: read -r package kind signs <<<"$need"
    if can_install; then
      has_package "$package" && continue
    else
      for sign in ${signs//:/ }; do "has_$kind" "$sign" && continue 2; done
    fi
    packages+=("$package")
    names+=("the $kind ${signs//:/ or } (Debian's $package)")
  done
  ((${#packages[@]} > 0)) || return 0
  if can_install; then
    install_packages "${packages[@]}"
    return
  fi
  say "these are missing, and cannot be installed without apt-get and root or sudo:"
  printf '  %s\n' "${names[@]}" >&2
  fail "install them, then run this again"
}

# Installs the tools of package.json, which check and test the page. Node.js often comes from
# outside Debian, and Debian's npm would then conflict with it.
require_node_tools() {
  has_command npm || require nodejs:command:node npm:command:npm
  local installed=$root/node_modules/.installed-lock.json
  cmp -s "$root/package-lock.json" "$installed" && return
  say "installing the tools of package.json"
  (cd "$root" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error) ||
    fail "could not install them; in $root, run: npm ci"
  cp "$root/package-lock.json" "$installed"
} </dev/null >&2

# Makes the virtual environment $venv with python/requirements.txt, for the package's tests and checks.
require_python_tools() {
  require python3-dev:command:python3 python3-venv:module:ensurepip
  cmp -s "$root/python/requirements.txt" "$venv/requirements.txt" && "$venv/bin/pip" --version >/dev/null && return
  say "installing python/requirements.txt into $venv"
  PATH=/usr/bin:$PATH python3 -m venv --clear "$venv"
  "$venv/bin/pip" install --quiet --requirement "$root/python/requirements.txt" ||
    fail "could not install them; see pip's message above"
  cp "$root/python/requirements.txt" "$venv"
} </dev/null >&2

# Runs a command while no other script works in the build folder, as two in a pipeline would.
exclusively() {
  mkdir -p "$build"
  (
    if has_command flock; then flock 9; fi
    "$@" 9>&-
  ) 9>"$build/.lock" </dev/null >&2
}

# Whether CMake finished with the build folder, and the clone has not moved since.
is_configured() {
  [[ -f $build/build.ninja || -f $build/Makefile ]] && made_here
}

made_here() {
  local home
  home=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$build/CMakeCache.txt" 2>/dev/null)
  [[ $home -ef $root ]]
}

# Takes options for CMake. A folder that plain CMake made keeps its generator and its settings.
configure() {
  if ! made_here; then
    rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles"
    set -- -G Ninja "$@"
  fi
  cmake -S "$root" -B "$build" --log-level=WARNING "$@"
}

compile() { cmake --build "$build" --parallel "$(cores)" --target "$@"; }

# apt-get with lists of its own in the working folder, so that the machine's packages stay as they
# are. Takes the type of its sources (deb or deb-src), an architecture, and then its arguments.
own_apt() {
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State=$PWD" -o "Dir::State::Status=$PWD/status" -o "Dir::Cache=$PWD"
    -o "APT::Architecture=$2" -o "APT::Architectures=$2" -o "APT::Sandbox::User=$(id -un)")
  mkdir -p lists/partial archives/partial
  touch status
  # shellcheck disable=SC2016 # They are apt's own variables.
  apt-get indextargets --format "$1"' $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
    sort -u >sources.list
  "${apt[@]}" update
  "${apt[@]}" "${@:3}" >/dev/null
}

has_emscripten() {
  local version
  version=$(emcc -dumpversion 2>/dev/null) && ((${version%%.*} >= 4))
}

# Puts Emscripten 4 or later on the PATH: the one that is there, or else conda-forge's.
require_emscripten() {
  local tools=$root/build-emscripten
  ! has_emscripten || return 0
  if [[ ! -f $tools/complete ]]; then
    has_command micromamba || fail "the site needs Emscripten 4.0 or later. Install it with emsdk \
and put emcc on the PATH, or install micromamba and this will get it"
    say "installing Emscripten into $tools, which takes 2 GB"
    micromamba create --yes --quiet --override-channels --channel conda-forge \
      --prefix "$tools/emscripten" emscripten=4.0.9 ||
      fail "could not install it; see micromamba's message above"
    touch "$tools/complete"
  fi
  export PATH=$tools/emscripten/bin:$PATH
}

# Unpacks Debian's sources of the libraries that the site needs, into the folder given.
require_library_sources() {
  [[ ! -d $1 ]] || return 0
  local elsewhere="unpack the sources of fmt, utf8proc and libcsv side by side, and name \
their folder in CONNECTK_LIBRARY_SOURCES"
  has_command apt-get || fail "there is no apt-get; $elsewhere"
  require dpkg-dev:command:dpkg-source
  say "getting the libraries' sources"
  rm -rf "$1.part"
  mkdir -p "$1.part"
  (cd "$1.part" && own_apt deb-src "$(dpkg --print-architecture)" source \
    libfmt-dev libutf8proc-dev libcsv-dev) ||
    fail "could not get them from Debian; $elsewhere"
  mv "$1.part" "$1"
}

# Builds targets of site/CMakeLists.txt in build-wasm.
build_wasm() {
  local build=$root/build-wasm
  exclusively update_wasm "$@"
}

update_wasm() {
  local sources=${CONNECTK_LIBRARY_SOURCES:-$build/sources}
  require cmake:command:cmake ninja-build:command:ninja \
    nlohmann-json3-dev:header:nlohmann/json.hpp libfast-float-dev:header:fast_float/fast_float.h
  require_emscripten
  [[ -n ${CONNECTK_LIBRARY_SOURCES-} ]] || require_library_sources "$sources"
  configure "-DCONNECTK_LIBRARY_SOURCES=$(realpath -- "$sources")" --no-warn-unused-cli \
    "-DCONNECTK_SITE_FOLDER=$root/build/site" \
    --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
  compile "$@"
}
