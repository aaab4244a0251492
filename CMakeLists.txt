# Configured by scripts/lib/cmake.mjs: with Emscripten for the engine, natively for the tests.
cmake_minimum_required(VERSION 3.28)
project(infogain CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(INFOGAIN_HEADERS "" CACHE PATH "The folder of the header-only libraries")
set(INFOGAIN_SANITIZE "" CACHE STRING "The sanitizers of a native build")
option(INFOGAIN_THREADS "Build the engine with threads" ON)

include_directories(cpp)
include_directories(SYSTEM ${INFOGAIN_HEADERS})
add_compile_definitions(XXH_INLINE_ALL)
# Without fused multiply-adds, every build rounds alike.
add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-designated-field-initializers
                    -ffp-contract=off -ffile-prefix-map=${CMAKE_SOURCE_DIR}/=)

file(GLOB core_sources CONFIGURE_DEPENDS cpp/core/*.cpp cpp/table/*.cpp cpp/cells/*.cpp
     cpp/csv/*.cpp cpp/info/*.cpp cpp/discretize/*.cpp cpp/evidence/*.cpp cpp/rank/*.cpp cpp/relief/*.cpp
     cpp/search/*.cpp cpp/forward/*.cpp cpp/engine/*.cpp)

if(EMSCRIPTEN)
  include(cmake/engine.cmake)
else()
  include(cmake/native.cmake)
endif()
