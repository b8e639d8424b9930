#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include "runtime/index.h"

namespace nd {

inline constexpr Index kMaxStorageBytes = INT32_MAX - 255;

// The header of a counted block of memory. The bytes follow it.
struct alignas(16) StorageHeader {
  std::atomic<int> references;
  Index size;
  bool heldByHost;  // JavaScript owns one of the references.
};

// A shared reference to the bytes behind one or more tensors.
class Storage {
 public:
  Storage() = default;
  Storage(const Storage& other) : header_(other.header_) { retain(); }
  Storage(Storage&& other) noexcept : header_(std::exchange(other.header_, nullptr)) {}
  Storage& operator=(Storage other) noexcept {
    std::swap(header_, other.header_);
    return *this;
  }
  ~Storage() {
    if (header_ != nullptr) release(data());
  }

  // Uninitialised bytes, or a MemoryError.
  static Storage allocate(Index size);

  // Another reference to the storage whose bytes start at `data`.
  static Storage share(char* data) {
    Storage storage(headerOf(data));
    storage.retain();
    return storage;
  }

  // Drops one reference to the storage whose bytes start at `data`.
  static void release(char* data) noexcept;

  // Gives the host a reference, to `release` later. False if it has one already.
  bool giveToHost() const;

  // Lets the host know that the bytes are about to change. An error if it refuses.
  void announceWrite() const;

  // Asks the host to give up the bytes, which it does if it can compute them again. The storage then counts as new.
  bool takeFromHost() const;

  char* data() const { return reinterpret_cast<char*>(header_ + 1); }
  Index size() const { return header_->size; }
  bool operator==(const Storage&) const = default;

 private:
  explicit Storage(StorageHeader* header) : header_(header) {}
  static StorageHeader* headerOf(char* data) { return reinterpret_cast<StorageHeader*>(data) - 1; }
  void retain() const {
    if (header_ != nullptr) header_->references.fetch_add(1, std::memory_order_relaxed);
  }

  StorageHeader* header_ = nullptr;
};

// The bytes in all storages that exist now.
std::size_t liveStorageBytes();

// Frees the small blocks that are kept for reuse. Only the host's thread may call it.
void freeSpareBlocks();

}  // namespace nd
