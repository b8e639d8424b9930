# The other JavaScript runtimes that the tests run the library in.
name: ndwasm-runtimes
channels:
  - conda-forge
  - nodefaults
dependencies:
  - bun=1.3.11
  - deno=2.8.0
