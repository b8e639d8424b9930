#include "support.h"

#include <sched.h>

#include <random>

#include "kernels/elementwise/cast.h"
#include "runtime/thread_pool.h"

namespace nd::test {
namespace {

Tensor emptyWithLayout(const Shape& shape, DType dtype, Layout layout) {
  const Index itemsize = dtype.itemsize();
  Strides strides = contiguousStrides(shape, itemsize);
  Index bytes = shape.product() * itemsize;
  Index offset = 0;
  if (layout == Layout::Transposed) {
    for (int axis = 0; axis < shape.size(); ++axis) strides[axis] = shape.slice(0, axis).product() * itemsize;
  } else if (layout == Layout::Reversed && bytes > 0) {
    for (Index& stride : strides) stride = -stride;
    offset = bytes - itemsize;
  } else if (layout == Layout::Stepped && bytes > 0) {
    for (Index& stride : strides) stride *= 2;
    bytes = 2 * bytes - itemsize;
  } else if (layout == Layout::Unaligned) {
    offset = 1;
    ++bytes;
  } else if (layout == Layout::Broadcast && !shape.empty()) {
    strides[0] = 0;
  }
  return {Storage::allocate(bytes), offset, dtype, shape, strides};
}

}  // namespace

void dismissWorkers() {
  setThreadLimit(1);
  while (liveWorkers() > 0) sched_yield();
}

Tensor onOneThread(FunctionRef<Tensor()> compute) {
  setThreadLimit(1);
  Tensor result = compute();
  setThreadLimit(kThreads);
  return result;
}

Tensor sample(const Shape& shape, DType dtype, Layout layout, unsigned seed) {
  char items[8][16];
  for (std::int32_t value = 0; value < 8; ++value) {
    kernels::castItems(Type::Int32, dtype, reinterpret_cast<const char*>(&value), items[value], 1);
  }
  Tensor tensor = emptyWithLayout(shape, dtype, layout);
  std::minstd_rand random(seed);
  for (char* address : addressesOf(tensor)) std::memcpy(address, items[random() % 8], dtype.itemsize());
  return tensor;
}

std::vector<char*> addressesOf(const Tensor& tensor) {
  std::vector<char*> addresses = {tensor.data()};
  for (int axis = 0; axis < tensor.ndim(); ++axis) {
    std::vector<char*> finer;
    finer.reserve(addresses.size() * tensor.shape(axis));
    for (char* start : addresses) {
      for (Index i = 0; i < tensor.shape(axis); ++i) finer.push_back(start + i * tensor.stride(axis));
    }
    addresses = std::move(finer);
  }
  return addresses;
}

std::vector<double> valuesOf(const Tensor& tensor) {
  std::vector<double> values;
  const bool readable = visitType(kBools + kReals, tensor.dtype(), [&]<class T>() {
    for (const char* address : addressesOf(tensor)) values.push_back(static_cast<double>(loadItem<T>(address)));
  });
  REQUIRE(readable);
  return values;
}

std::string bytesOf(const Tensor& tensor) {
  std::string bytes;
  for (const char* address : addressesOf(tensor)) bytes.append(address, tensor.itemsize());
  return bytes;
}

std::optional<ErrorKind> errorOf(FunctionRef<void()> call) {
  try {
    call();
  } catch (const Error& error) {
    return error.kind();
  }
  return std::nullopt;
}

}  // namespace nd::test
