# The three builds: this machine's, the page's and ARM64's. Sourced from the project's root.

source scripts/lib/install.sh

# CMake reads these only for a new folder, so one that was set up by hand keeps its choices.
if has ccache; then export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi

# shellcheck disable=SC2034 # for the scripts that source this one
with_tests=(-DVOLERY_TESTS=ON -DVOLERY_PYTHON=ON -DPython_EXECUTABLE="$system_python")

# configure FOLDER [CMAKE OPTION...]
configure() {
  local folder=$1
  shift
  if has ninja; then export CMAKE_GENERATOR=Ninja; fi
  cmake -S . -B "$folder" --log-level=WARNING "$@" >/dev/null
}

compile() {
  cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"
}

# build_native [CMAKE OPTION...]
build_native() {
  say "Building build/bin/volery"
  configure build "$@"
  compile build
}

can_build_page() {
  has clang++-19 && has wasm-ld-19 && has npm && [[ -d /usr/include/wasm32-wasi ]]
}

# The flags that the user's shell holds for this machine would not suit another.
# build_for TOOLCHAIN
build_for() {
  CFLAGS='' CXXFLAGS='' LDFLAGS='' configure "build/$1" --toolchain "cmake/toolchains/$1.cmake" \
    --no-warn-unused-cli
  compile "build/$1"
}

build_page() {
  say "Building build/index.html"
  build_for wasm
  node web/tools/bundle.js build/wasm/bin/volery.wasm build/index.html
}

# The command line holds a copy of build/index.html, for `volery page`.
embed_page() { compile build; }

build_arm64() {
  say "Building the engine for ARM64"
  build_for arm64
}
