# Apart from environment.yml, whose Emscripten holds Clang at 21. That clang-tidy searches the system's headers too,
# which takes ten times as long.
name: ndwasm-linter
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-22=22.1
  - clang-tools=22.1
