#include "runtime/storage.h"

#include <cstdlib>
#include <new>

#include "runtime/error.h"
#include "runtime/host.h"

namespace nd {
namespace {

std::atomic<std::size_t> liveBytes = 0;

// Small blocks that the host's thread has freed, for it to use again: the allocator would take most of a small call.
class SpareBlocks {
 public:
  static constexpr std::size_t kUnit = 64;
  static constexpr std::size_t kClasses = 66;  // Up to 4 KiB, as for the small blocks of js/runtime/memory.

  void* take(std::size_t units) {
    return units < kClasses && counts_[units] > 0 ? blocks_[units][--counts_[units]] : nullptr;
  }

  bool keep(void* block, std::size_t units) {
    if (units >= kClasses || counts_[units] == kMostEach) return false;
    blocks_[units][counts_[units]++] = block;
    return true;
  }

  // Frees the kept blocks, which could otherwise split the room that a large block needs.
  void clear() {
    for (std::size_t units = 0; units < kClasses; ++units) {
      while (void* block = take(units)) std::free(block);
    }
  }

 private:
  static constexpr int kMostEach = 16;
  void* blocks_[kClasses][kMostEach];
  int counts_[kClasses];
} spares;

bool isHostThread() { return hostOfThisThread != nullptr; }

std::size_t unitsFor(Index size) {
  return (sizeof(StorageHeader) + size + SpareBlocks::kUnit - 1) / SpareBlocks::kUnit;
}

void* allocateBlock(Index size) {
  void* spare = isHostThread() ? spares.take(unitsFor(size)) : nullptr;
  return spare != nullptr ? spare : std::aligned_alloc(alignof(StorageHeader), unitsFor(size) * SpareBlocks::kUnit);
}

}  // namespace

Storage Storage::allocate(Index size) {
  void* block = allocateBlock(size);
  if (block == nullptr) fail(ErrorKind::Memory, "out of memory: cannot allocate {} bytes", size);
  liveBytes.fetch_add(size, std::memory_order_relaxed);
  return Storage(new (block) StorageHeader{.references = 1, .size = size, .heldByHost = false});
}

void Storage::release(char* data) noexcept {
  StorageHeader* header = headerOf(data);
  if (header->references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  liveBytes.fetch_sub(header->size, std::memory_order_relaxed);
  if (!isHostThread() || !spares.keep(header, unitsFor(header->size))) std::free(header);
}

bool Storage::giveToHost() const {
  if (std::exchange(header_->heldByHost, true)) return false;
  retain();
  return true;
}

void Storage::announceWrite() const {
  if (!isHostThread() || !header_->heldByHost) return;
  if (!hostOfThisThread->mayWrite(data())) fail(ErrorKind::Value, "the destination cannot be written to");
}

bool Storage::takeFromHost() const {
  if (!isHostThread() || !header_->heldByHost || !hostOfThisThread->givesUp(data())) return false;
  header_->heldByHost = false;
  return true;
}

std::size_t liveStorageBytes() { return liveBytes.load(std::memory_order_relaxed); }

void freeSpareBlocks() { spares.clear(); }

}  // namespace nd
