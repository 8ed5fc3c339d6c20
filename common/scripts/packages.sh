# shellcheck shell=bash
# Finds out which packages are missing, and installs them. Sourced by ./course.

# need PACKAGE:PROOF...: a PROOF is a command, a <header>, a library or a /path that the package brings.
need() {
  local pair proof missing=()
  for pair; do
    proof=${pair#*:}
    case $proof in
      "<"*) printf '#if !__has_include(%s)\n#error\n#endif\n' "$proof" |
        "${CXX:-c++}" ${CONDA_PREFIX:+"-I$CONDA_PREFIX/include"} -E -x c++ - >/dev/null 2>&1 ;;
      lib*.so) has_library "$proof" ;;
      /*) [[ -e $proof ]] ;;
      *) command -v "$proof" >/dev/null ;;
    esac || missing+=("${pair%%:*}")
  done
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# CMake looks under these prefixes as well as where the compiler does.
has_library() {
  [[ -e $("${CXX:-c++}" "-print-file-name=$1" 2>/dev/null) ]] && return
  local prefixes prefix path
  IFS=: read -ra prefixes <<<"${CONDA_PREFIX:-}:${CMAKE_PREFIX_PATH:-}"
  for prefix in "${prefixes[@]}"; do
    for path in "$prefix"/lib{,64,/*}/"$1"; do [[ -n $prefix && -e $path ]] && return; done
  done
  return 1
}

install_packages() {
  say "missing packages: $*"
  if ! command -v apt-get >/dev/null; then
    say "install them, then run this again:"
    install_line "$@" >&2
    exit 2
  fi
  local answer as_root=()
  ((EUID == 0)) || as_root=(sudo)
  if [[ -t 0 ]]; then
    read -r -p "Install them with ${as_root[*]:+sudo }apt-get? [Y/n] " answer
    [[ $answer =~ ^([Yy].*)?$ ]] || die "nothing installed. To do it yourself: sudo apt-get install $*"
  fi
  "${as_root[@]}" apt-get update >&2 || say "apt-get update failed; trying with the lists as they are"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@" >&2 ||
    die "could not install them. As root, run: apt-get install $*"
}

# The line that installs the named Debian packages on a system that is not Debian's.
install_line() {
  local line=" $* " rename renames
  if command -v dnf >/dev/null; then
    line="sudo dnf install$line"
    renames=(g++:gcc-c++ doctest-dev:doctest-devel libcli11-dev:cli11-devel
      nlohmann-json3-dev:json-devel libboost-context-dev:boost-devel)
  elif command -v pacman >/dev/null; then
    line="sudo pacman -S$line"
    renames=(g++:gcc ninja-build:ninja doctest-dev:doctest libcli11-dev:cli11
      nlohmann-json3-dev:nlohmann-json libboost-context-dev:boost python3-pip:python-pip)
  else
    line="conda install -c conda-forge$line"
    renames=(g++:cxx-compiler ninja-build:ninja doctest-dev:doctest libcli11-dev:cli11
      nlohmann-json3-dev:nlohmann_json libboost-context-dev:libboost-devel python3-pip:pip)
  fi
  for rename in "${renames[@]}"; do line=${line/ ${rename%:*} / ${rename#*:} }; done
  echo "  ${line% }"
}
