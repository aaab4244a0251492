# engine.js and engine.wasm, for a worker.
set(features -msimd128 -fwasm-exceptions)
if(INFOGAIN_THREADS)
  list(APPEND features -pthread)
  # Threads start on first use, and nothing waits for them: see ThreadPool.
  add_link_options(-sPTHREAD_POOL_SIZE=0 -sPTHREAD_POOL_SIZE_STRICT=0 -Wno-pthreads-mem-growth)
endif()
# The allocator has no use for the size of what it frees, and working that out is much code.
add_compile_options(${features} -fno-sized-deallocation)

file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
set_source_files_properties(${binding_sources} PROPERTIES COMPILE_OPTIONS -Os)

# These have no loop that a profile shows, so they are compiled for size.
file(GLOB cold_sources cpp/core/limits.cpp cpp/core/thread_pool.cpp cpp/cells/column_*.cpp
     cpp/cells/convention.cpp cpp/csv/delimiter.cpp cpp/csv/dialect*.cpp cpp/csv/messages.cpp
     cpp/csv/footer.cpp cpp/csv/subheader.cpp cpp/cells/number_codes.cpp
     cpp/cells/qualifiers.cpp cpp/cells/text_column.cpp
     cpp/csv/header.cpp cpp/csv/names.cpp cpp/csv/reader.cpp cpp/csv/sample.cpp
     cpp/discretize/discretize.cpp cpp/discretize/target.cpp cpp/rank/association.cpp
     cpp/rank/histogram.cpp cpp/rank/stability.cpp cpp/relief/relief.cpp cpp/search/cfs.cpp
     cpp/forward/bar.cpp cpp/forward/explained.cpp cpp/forward/forward.cpp
     cpp/forward/sample.cpp cpp/forward/search.cpp cpp/forward/shortlist.cpp
     cpp/search/fcbf.cpp cpp/search/regressors.cpp cpp/search/selection.cpp
     cpp/rank/description.cpp cpp/engine/*.cpp)
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Os)

add_executable(engine ${core_sources} ${binding_sources})
target_link_options(engine PRIVATE ${features} -lembind --no-entry
  -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=worker -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sASSERTIONS=0
  -sINCOMING_MODULE_JS_API=instantiateWasm,mainScriptUrlOrBlob,wasmMemory,print,printErr
  # No eval, so that a content security policy need allow only WebAssembly.
  -sDYNAMIC_EXECUTION=0)
