# The C++ toolchain. scripts/lib/toolchain.mjs installs it once a user, keyed by this file.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - cmake=4.4
  - ninja=1.13
  - xz=5.8
  # Header-only libraries of the core
  - libboost-headers=1.91
  - fast_float=8.1
  - xxhash=0.8.3
  - tsl_robin_map=1.4
  # The native build: tests, sanitizers, fuzzer, benchmarks and linters
  - clangxx=21.1
  - compiler-rt=21.1
  - clang-tools=21.1
  - gtest=1.18
  - benchmark=1.9
