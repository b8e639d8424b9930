# The core under the sanitizers in SANITIZERS. `npm test` builds this twice, and runs each test added here with CTest.
enable_testing()
add_compile_options(-O1 -gline-tables-only -fsanitize=${SANITIZERS} -fno-sanitize-recover=all)
add_link_options(-fsanitize=${SANITIZERS} -fuse-ld=lld)

add_library(core STATIC ${CORE_SOURCES})
target_precompile_headers(core PRIVATE <algorithm> <array> <atomic> <bitset> <cmath> <complex> <optional> <span> <string>
                          <variant> <vector> <hwy/highway.h>)

file(GLOB TEST_SOURCES CONFIGURE_DEPENDS *_test.cpp)
add_executable(unit main.cpp support.cpp ${TEST_SOURCES})
target_link_libraries(unit PRIVATE core)
target_precompile_headers(unit REUSE_FROM core)
foreach(source ${TEST_SOURCES})
  cmake_path(GET source STEM name)
  add_test(NAME ${name} COMMAND unit --source-file=${source})
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 " TIMEOUT 300)
endforeach()

if(SANITIZERS MATCHES address)
  add_subdirectory(../fuzz fuzz)
endif()
