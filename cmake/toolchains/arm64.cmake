# The engine and one small program for ARM64, which the tests run under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
# GCC would note, at each use, that it passes some arguments otherwise than version 9 did.
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(VOLERY_TOOLS OFF CACHE BOOL "")
set(VOLERY_HEADERS_ONLY ON)
