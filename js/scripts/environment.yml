name: ndwasm
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - libhwy=1.4.0
  - eigen=5.0.1
  - xxhash=0.8.3
  - fast_float=8.1.0
  - doctest=2.5.2
  - cmake=4.4
  - ninja=1.13
  - libdeflate=1.25
  - clang-format=21.1
  - python=3.12
  - numpy=2.5.4
  - ml_dtypes=0.5.4
  - scipy=1.18.1
  - mpmath=1.4.1
  - pillow=12.3.0
  - safetensors=0.8.0
  - zarr=3.4.1
