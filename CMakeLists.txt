# Run through the npm scripts, which install the toolchain and set TOOLCHAIN to its folder.
# With Emscripten this builds the wasm module, and with a native compiler the sanitized tests.
cmake_minimum_required(VERSION 3.25)
project(ndwasm CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include_directories(cpp)
# After the system's folders, so that the toolchain's native headers never hide Emscripten's.
add_compile_options("SHELL:-idirafter ${TOOLCHAIN}/include" "SHELL:-idirafter ${TOOLCHAIN}/include/eigen3")
add_compile_definitions(HWY_HEADER_ONLY HWY_COMPILE_ONLY_STATIC NDEBUG)
# Fused multiply-adds would make a native build round differently from wasm.
add_compile_options(-Wall -Wextra -Werror -Wno-pass-failed -ffp-contract=off -pthread)
add_link_options(-pthread)

# The inner loops are compiled for speed and everything else for size.
file(GLOB_RECURSE HOT_SOURCES CONFIGURE_DEPENDS cpp/runtime/*.cpp cpp/core/*.cpp cpp/iter/*.cpp cpp/kernels/*.cpp
     cpp/ops/elementwise/ufuncs/*.cpp cpp/io/text/tokenizer.cpp cpp/io/text/cell_values.cpp)

if(EMSCRIPTEN)
  set(LINK_OPTIMIZATION -O2 CACHE STRING "-O1 links in seconds, but gives a larger module")
  add_compile_options(-msimd128 -fwasm-exceptions "SHELL:-Xclang -fno-pch-timestamp")
  file(GLOB_RECURSE COLD_SOURCES CONFIGURE_DEPENDS cpp/*.cpp)
  list(REMOVE_ITEM COLD_SOURCES ${HOT_SOURCES})
  add_library(hot OBJECT ${HOT_SOURCES})
  add_executable(ndwasm ${COLD_SOURCES} $<TARGET_OBJECTS:hot>)
  target_compile_options(hot PRIVATE -O2)
  target_compile_options(ndwasm PRIVATE -Oz -flto)
  # The cold code calls these all the time, so they are optimised together at the link.
  file(GLOB SHARED_SOURCES CONFIGURE_DEPENDS cpp/runtime/*.cpp cpp/core/*.cpp)
  set_source_files_properties(${SHARED_SOURCES} PROPERTIES COMPILE_OPTIONS -flto SKIP_PRECOMPILE_HEADERS ON)
  # Parsing these is most of the time that a file takes. One with flags of its own needs SKIP_PRECOMPILE_HEADERS.
  set(COMMON_HEADERS <algorithm> <array> <atomic> <bitset> <cmath> <complex> <numeric> <optional> <span> <stdexcept>
      <string> <variant> <vector> <hwy/highway.h>)
  target_precompile_headers(hot PRIVATE ${COMMON_HEADERS})
  target_precompile_headers(ndwasm PRIVATE ${COMMON_HEADERS})
  # Eigen vectorises through Emscripten's SSE2 headers. Most of its time goes to our GEMM, so it is built for size.
  file(GLOB EIGEN_SOURCES CONFIGURE_DEPENDS cpp/kernels/linalg/eigen/*.cpp)
  set_source_files_properties(${EIGEN_SOURCES} PROPERTIES COMPILE_OPTIONS "-Os;-msse2" SKIP_PRECOMPILE_HEADERS ON)
  # The glue decodes only a few names, and loading Node's TextDecoder would add milliseconds to the import.
  target_link_options(ndwasm PRIVATE
    ${LINK_OPTIMIZATION} -msimd128 -fwasm-exceptions -lembind --no-entry -Wl,--fatal-warnings
    -sMODULARIZE -sEXPORT_NAME=createModule -sWASM_ASYNC_COMPILATION=0 -sENVIRONMENT=web,worker,node
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=16MB -Wno-pthreads-mem-growth
    -sSTACK_SIZE=2MB -sDEFAULT_PTHREAD_STACK_SIZE=1MB -sPTHREAD_POOL_SIZE_STRICT=0
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sFILESYSTEM=0 -sTEXTDECODER=0 -sASSERTIONS=0
    --js-library=${CMAKE_SOURCE_DIR}/cpp/bindings/direct-calls.js
    -sINCOMING_MODULE_JS_API=wasmBinary,wasmMemory -sEXPORTED_RUNTIME_METHODS=PThread)
  set_target_properties(ndwasm PROPERTIES LINK_DEPENDS ${CMAKE_SOURCE_DIR}/cpp/bindings/direct-calls.js)
else()
  file(GLOB_RECURSE CORE_SOURCES CONFIGURE_DEPENDS cpp/*.cpp)
  list(FILTER CORE_SOURCES EXCLUDE REGEX "/cpp/bindings/")
  add_subdirectory(tests/native)
endif()
