#include "ops/reduction/hash.h"

#include <bit>

#include "support.h"

namespace nd::test {
namespace {

// The scheme in docs/numpy.md, a level at a time.
std::int64_t plainHash(const Tensor& a) {
  std::vector<std::uint64_t> values;
  for (const double value : valuesOf(a)) {
    if (a.dtype() == Type::Float64) {
      values.push_back(std::bit_cast<std::uint64_t>(value));
    } else if (a.dtype() == Type::Float32) {
      values.push_back(std::bit_cast<std::int32_t>(static_cast<float>(value)));
    } else {
      values.push_back(static_cast<std::int64_t>(value));
    }
  }
  if (values.empty()) return 1;
  do {
    std::vector<std::uint64_t> blocks((values.size() + 31) / 32, 1);
    for (std::size_t i = 0; i < values.size(); ++i) blocks[i / 32] = 31 * blocks[i / 32] + values[i];
    values = blocks;
  } while (values.size() > 1);
  return static_cast<std::int64_t>(values[0]);
}

}  // namespace

TEST_CASE("the hash follows its scheme on both sides of each level") {
  for (const DType dtype : {Type::Bool, Type::Int8, Type::UInt32, Type::Int64, Type::Float32, Type::Float64}) {
    for (const Index count : {0, 1, 31, 32, 33, 1024, 1025, 32'769}) {
      INFO(count, " of ", toString(dtype));
      const Tensor a = sample({count}, dtype);
      CHECK(hashCode(a) == plainHash(a));
    }
  }
}

TEST_CASE("the hash reads any layout in C order") {
  for (const Shape& shape : {Shape{}, Shape{7, 5, 37}, Shape{3000, 3}, Shape{3, 11'003}}) {
    for (const Layout layout : kLayouts) {
      INFO(toString(shape), " in layout ", layout);
      const Tensor a = sample(shape, Type::Float32, layout);
      CHECK(hashCode(a) == plainHash(a));
    }
  }
}

TEST_CASE("narrow floats hash as float32, and complex numbers as their parts") {
  for (const DType dtype : {Type::Float8E4M3, Type::Float8E5M2, Type::Float16, Type::BFloat16}) {
    CHECK(hashCode(sample({2500}, dtype)) == plainHash(sample({2500}, Type::Float32)));
  }
  const Tensor pairs = sample({2500}, Type::Complex128);
  CHECK(hashCode(pairs) == plainHash(pairs.reinterpreted(Type::Float64).view({5000}, {8})));
}

}  // namespace nd::test
