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

# A page has a budget of bytes, so only the kernels are compiled for speed. These files do a little
# for each column or block of rows,
file(GLOB warm_sources CONFIGURE_DEPENDS
     cpp/table/sparse_matrix.cpp cpp/cells/column_builder.cpp cpp/cells/text_column.cpp
     cpp/csv/reader.cpp cpp/info/distributions.cpp cpp/info/order_by_score.cpp
     cpp/discretize/discretize.cpp cpp/discretize/listing.cpp cpp/discretize/optimal.cpp
     cpp/discretize/target.cpp cpp/evidence/multiple_tests.cpp cpp/rank/analyse_table.cpp
     cpp/rank/association.cpp cpp/rank/grouping.cpp cpp/rank/interactions.cpp
     cpp/rank/stability.cpp cpp/relief/relief.cpp cpp/search/adjusted_r2.cpp
     cpp/forward/folds.cpp cpp/forward/sample.cpp cpp/forward/shortlist.cpp
     cpp/forward/coding.cpp cpp/forward/validation.cpp cpp/evidence/clustering.cpp
     cpp/search/cfs_merit.cpp cpp/rank/coarse_codes.cpp cpp/rank/reading.cpp
     cpp/engine/columns.cpp cpp/engine/features.cpp)
# and these have no loop that a profile shows.
file(GLOB cold_sources CONFIGURE_DEPENDS
     cpp/core/limits.cpp cpp/core/thread_pool.cpp cpp/cells/column_messages.cpp
     cpp/cells/convention.cpp cpp/cells/number_codes.cpp cpp/cells/qualifiers.cpp
     cpp/csv/arff.cpp cpp/csv/delimiter.cpp cpp/csv/dialect*.cpp cpp/csv/footer.cpp
     cpp/csv/*header.cpp cpp/csv/messages.cpp cpp/csv/names.cpp cpp/csv/sample.cpp
     cpp/discretize/stand_ins.cpp cpp/rank/description.cpp cpp/rank/effect.cpp
     cpp/rank/histogram.cpp cpp/search/cfs.cpp cpp/search/fcbf.cpp cpp/search/regressors.cpp
     cpp/search/selection.cpp cpp/forward/bar.cpp cpp/forward/explained.cpp
     cpp/forward/forward.cpp cpp/forward/search.cpp cpp/engine/*.cpp cpp/bindings/*.cpp)
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Oz)
set_source_files_properties(${warm_sources} PROPERTIES COMPILE_OPTIONS -Os)

add_executable(engine ${core_sources} ${binding_sources})
target_link_options(engine PRIVATE ${features} -lembind --no-entry
  -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=worker -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sASSERTIONS=0
  -sINCOMING_MODULE_JS_API=instantiateWasm,mainScriptUrlOrBlob,wasmMemory,print,printErr
  # No eval, so that a content security policy need allow only WebAssembly.
  -sDYNAMIC_EXECUTION=0)
