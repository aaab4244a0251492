# The core for this machine: its tests, benchmarks and fuzzers.
add_compile_options(-march=native)
if(NOT CMAKE_CXX_FLAGS MATCHES NDEBUG)
  # A loop that asks to be vectorized cannot be, with checks in it.
  add_compile_options(-D_GLIBCXX_ASSERTIONS -Wno-pass-failed)
endif()
if(INFOGAIN_SANITIZE)
  add_compile_options(-fsanitize=${INFOGAIN_SANITIZE} -fno-sanitize-recover=all -gline-tables-only)
  add_link_options(-fsanitize=${INFOGAIN_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)

add_library(core STATIC ${core_sources})
target_link_libraries(core PUBLIC Threads::Threads)
if(NOT CMAKE_CXX_FLAGS MATCHES NDEBUG)
  # With a call from each basic block, by which a test measures the work between two pauses.
  target_compile_options(core PRIVATE -fsanitize-coverage=trace-pc)
endif()

file(GLOB test_sources CONFIGURE_DEPENDS tests/cpp/*.cpp)
add_executable(core_tests ${test_sources})
target_link_libraries(core_tests PRIVATE core GTest::gtest_main)
target_precompile_headers(core_tests PRIVATE <gtest/gtest.h>)

file(GLOB bench_sources CONFIGURE_DEPENDS cpp/bench/*.cpp)
if(bench_sources)
  add_executable(core_bench EXCLUDE_FROM_ALL ${bench_sources})
  target_link_libraries(core_bench PRIVATE core benchmark::benchmark_main)
endif()

if(INFOGAIN_SANITIZE MATCHES fuzzer)
  file(GLOB fuzzed_sources CONFIGURE_DEPENDS cpp/core/*.cpp cpp/table/*.cpp cpp/cells/*.cpp
       cpp/csv/*.cpp)
  add_executable(csv_fuzzer tests/fuzz/csv_fuzzer.cpp ${fuzzed_sources})
  target_link_options(csv_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
