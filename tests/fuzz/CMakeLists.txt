# libFuzzer targets for the parsers. `npm test` runs each for a few seconds; docs/files.md shows a longer run.
# These are compiled once more, with coverage, and so are not taken from `core`.
set(PARSER_SOURCES ${CORE_SOURCES})
list(FILTER PARSER_SOURCES INCLUDE REGEX "/cpp/io/(descr|npy_header|python_literal|sniff|text/.*|type_string|zip_end|zip_read).cpp")
add_library(parsers OBJECT ${PARSER_SOURCES})
target_compile_options(parsers PRIVATE -fsanitize=fuzzer-no-link)

add_test(NAME fuzz_seeds COMMAND ${TOOLCHAIN}/bin/python ${CMAKE_CURRENT_SOURCE_DIR}/seeds.py)
set_tests_properties(fuzz_seeds PROPERTIES FIXTURES_SETUP corpus)

foreach(name npy text zip)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE parsers core)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} corpus/${name} -max_total_time=5 -timeout=10 -seed=1)
  set_tests_properties(fuzz_${name} PROPERTIES FIXTURES_REQUIRED corpus)
endforeach()
