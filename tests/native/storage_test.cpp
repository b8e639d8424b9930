#include "runtime/storage.h"

#include "runtime/host.h"
#include "runtime/thread_pool.h"
#include "support.h"

namespace nd::test {
namespace {

// The host of this thread for as long as it lives. It allows no write, and has room for 1 GB.
struct RefusingHost final : Host {
  RefusingHost() { hostOfThisThread = this; }
  RefusingHost(const RefusingHost&) = delete;
  RefusingHost& operator=(const RefusingHost&) = delete;
  ~RefusingHost() override { hostOfThisThread = nullptr; }

  bool couldFit(double bytes) override { return bytes <= 1e9; }
  bool mayWrite(const char* data) override { return (heard = data) == nullptr; }
  bool givesUp(const char* /*data*/) override { return false; }
  void noteBitsRead() override {}

  const char* heard = nullptr;
};

}  // namespace

TEST_CASE("a storage is aligned for vectors, and counted for as long as it lives") {
  const std::size_t before = liveStorageBytes();
  for (const Index size : {0, 1, 15, 16, 17, 100'000}) {
    const Storage storage = Storage::allocate(size);
    std::memset(storage.data(), 1, size);
    CHECK(reinterpret_cast<std::uintptr_t>(storage.data()) % 16 == 0);
    CHECK(storage.size() == size);
    CHECK(liveStorageBytes() == before + size);
  }
  CHECK(liveStorageBytes() == before);
}

TEST_CASE("a view keeps its storage alive") {
  const std::size_t before = liveStorageBytes();
  MaybeTensor view = Tensor::empty({10, 10}, Type::Int32).selected(0, 9);
  storeItem(view->data(), 7);
  CHECK(liveStorageBytes() == before + 400);
  view.reset();
  CHECK(liveStorageBytes() == before);
}

TEST_CASE("the host holds one reference, however often it is given one") {
  const std::size_t before = liveStorageBytes();
  char* data = nullptr;
  {
    const Storage storage = Storage::allocate(64);
    data = storage.data();
    CHECK(storage.giveToHost());
    CHECK_FALSE(storage.giveToHost());
  }
  CHECK(Storage::share(data).size() == 64);
  CHECK(liveStorageBytes() == before + 64);
  Storage::release(data);
  CHECK(liveStorageBytes() == before);
}

TEST_CASE("the host hears of a write to a storage that it holds, and may refuse it") {
  RefusingHost host;
  const char* const& heard = host.heard;
  const Tensor tensor = Tensor::empty({4}, Type::Int32);
  requireWritable(tensor);
  CHECK(heard == nullptr);
  tensor.storage().giveToHost();
  CHECK(errorOf([&] { requireWritable(tensor.selected(0, 3)); }) == ErrorKind::Value);
  CHECK(heard == tensor.data());
  Storage::release(tensor.data());
}

TEST_CASE("threads can share, allocate and free storages at once") {
  const std::size_t before = liveStorageBytes();
  std::vector<Storage> references(2000, Storage::allocate(8));
  parallelFor(2000, [&](Index i) {
    const Storage another = references[i];
    references[i] = Storage::allocate(another.size() + 2);
  });
  CHECK(liveStorageBytes() == before + 2000 * 10);
}

// main.cpp limits an allocation to 1 GiB.
TEST_CASE("an allocation that cannot be met is a MemoryError") {
  const std::size_t before = liveStorageBytes();
  CHECK(errorOf([] { Storage::allocate(kMaxStorageBytes); }) == ErrorKind::Memory);
  CHECK(liveStorageBytes() == before);
}

TEST_CASE("a call that needs more than the host could free is a MemoryError") {
  const RefusingHost host;
  requireRoom(1e9);
  CHECK(errorOf([] { requireRoom(1e9 + 1); }) == ErrorKind::Memory);
}

TEST_CASE("an impossible shape is refused before its size can overflow") {
  constexpr Index kLarge = INT32_MAX;
  CHECK(errorOf([] { Tensor::empty({2, -1}, Type::Int8); }) == ErrorKind::Value);
  CHECK(errorOf([] { Tensor::empty({1 << 28}, Type::Float64); }) == ErrorKind::Memory);
  CHECK(errorOf([] { Tensor::empty({kLarge, kLarge, kLarge, kLarge}, Type::Complex128); }) == ErrorKind::Memory);
}

}  // namespace nd::test
