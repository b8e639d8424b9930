#include "runtime/storage.h"

#include <cstdlib>
#include <new>

#include "runtime/error.h"

namespace nd {
namespace {

std::atomic<std::size_t> liveBytes = 0;
thread_local bool (*reclaimOnThisThread)() = nullptr;

bool reclaim() { return reclaimOnThisThread != nullptr && reclaimOnThisThread(); }

void* allocateAligned(std::size_t size) {
  constexpr std::size_t alignment = alignof(StorageHeader);
  return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

}  // namespace

Storage Storage::allocate(Index size) {
  const std::size_t total = sizeof(StorageHeader) + size;
  void* block = allocateAligned(total);
  if (block == nullptr && reclaim()) block = allocateAligned(total);
  if (block == nullptr) fail(ErrorKind::Memory, "out of memory: cannot allocate {} bytes", size);
  liveBytes.fetch_add(size, std::memory_order_relaxed);
  return Storage(new (block) StorageHeader{.references = 1, .size = size, .heldByHost = false});
}

void Storage::release(char* data) noexcept {
  StorageHeader* header = headerOf(data);
  if (header->references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  liveBytes.fetch_sub(header->size, std::memory_order_relaxed);
  std::free(header);
}

bool Storage::giveToHost() const {
  if (std::exchange(header_->heldByHost, true)) return false;
  retain();
  return true;
}

std::size_t liveStorageBytes() { return liveBytes.load(std::memory_order_relaxed); }

void onMemoryPressure(bool (*reclaimMemory)()) {
  reclaimOnThisThread = reclaimMemory;
  std::set_new_handler([] {
    if (!reclaim()) throw std::bad_alloc();
  });
}

}  // namespace nd
