# Functions for native, WebAssembly and cross builds. Sourced from the project's root.

source scripts/lib/install.sh

# CMake reads these only for a new folder, so one that was set up by hand keeps its choices.
if has ccache; then export CMAKE_{C,CXX,CUDA}_COMPILER_LAUNCHER=ccache; fi
# With paths from the root, a build of a copy, such as that of pip, finds the same objects.
export CCACHE_BASEDIR=$PWD

nvcc=$(command -v nvcc || echo /usr/local/cuda/bin/nvcc)
has_cuda_toolkit() { [[ -x $nvcc && $("$nvcc" --version) =~ release\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 12)); }

# Those of this machine's GPUs, as CMake lists them: "86;90". Empty without a GPU.
gpu_architectures() {
  has nvidia-smi || return 0
  nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null |
    sed -nE 's/^([0-9]+)\.([0-9])$/\1\2/p' | sort -u | paste -s -d ';' - || true
}

# The options that turn CUDA on, if there is a toolkit.
with_cuda=()
if has_cuda_toolkit; then
  with_cuda=(-DVOLERY_CUDA=ON -DCMAKE_CUDA_COMPILER="$nvcc")
  if [[ -n $(gpu_architectures) ]]; then with_cuda+=(-DCMAKE_CUDA_ARCHITECTURES="$(gpu_architectures)"); fi
fi

# shellcheck disable=SC2034 # for the scripts that source this one
with_tests=(-DVOLERY_TESTS=ON -DVOLERY_PYTHON=ON -DPython_EXECUTABLE="$system_python" "${with_cuda[@]}")

# Of x86's vector targets only AVX2, for checks that are not about widths. It halves a build's time.
# shellcheck disable=SC2034
fewer_targets=-DHWY_BROKEN_TARGETS=HWY_AVX3+HWY_SSE4

# configure FOLDER [CMAKE OPTION...]
configure() {
  local folder=$1
  shift
  if has ninja; then export CMAKE_GENERATOR=Ninja; fi
  cmake -S . -B "$folder" --log-level=WARNING "$@" >/dev/null
}

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# compile FOLDER [TARGET...]
compile() { cmake --build "$1" --parallel "$jobs" ${2:+--target "${@:2}"}; }

# test_natively FOLDER [CTEST OPTION...]
test_natively() {
  ctest --test-dir "$1" --parallel "$jobs" --output-on-failure --no-tests=error --progress "${@:2}"
}

# The patterns of tests/long.txt, as one regular expression.
long_tests() { grep '^[^#]' tests/long.txt | paste -s -d '|' -; }

# build_native [CMAKE OPTION...]
build_native() {
  say "Building build/bin/volery"
  configure build "$@" && compile build
}

can_build_page() {
  has clang++-19 && has wasm-ld-19 && has xz && has npm && [[ -d /usr/include/wasm32-wasi ]]
}

# Clears the user's compiler flags, which are meant for this machine.
# build_for TOOLCHAIN [CMAKE OPTION...]
build_for() {
  CFLAGS='' CXXFLAGS='' LDFLAGS='' configure "build/$1" --toolchain "cmake/toolchains/$1.cmake" \
    --no-warn-unused-cli "${@:2}"
  compile "build/$1"
}

build_page() {
  install_node_modules
  say "Building build/index.html"
  build_for wasm
  node web/tools/bundle.js build/wasm/bin/volery.wasm build/index.html
}

# From the engine in build/index.html.
build_npm_package() {
  install_node_modules
  say "Building build/npm/"
  node web/tools/package.js
}

# The command line holds a copy of build/index.html, for `volery page`.
embed_page() { compile build; }

# commit_working_tree FOLDER: a new repository of the files as they are now, committed or not.
commit_working_tree() {
  mkdir "$1"
  git ls-files -z --cached --others --exclude-standard |
    tar --null --files-from=- --ignore-failed-read -c | tar -x -C "$1"
  git -C "$1" init --quiet --initial-branch=main
  git -C "$1" add --all
  git -C "$1" -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm Volery
}

# A sanitizer's first report ends the program.
# configure_sanitized FOLDER SANITIZERS MORE_FLAGS [CMAKE OPTION...]
configure_sanitized() {
  local flags="-O1 -gline-tables-only -fsanitize=$2 -fno-sanitize-recover=all"
  export LSAN_OPTIONS=suppressions=$PWD/tests/leaks.txt:print_suppressions=0
  export TSAN_OPTIONS=suppressions=$PWD/tests/races.txt:halt_on_error=1:die_after_fork=0
  export UBSAN_OPTIONS=print_stacktrace=1
  CC=clang-19 CXX=clang++-19 configure "$1" -DCMAKE_BUILD_TYPE=Sanitized \
    -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags -D_GLIBCXX_ASSERTIONS $3" "${@:4}"
}
