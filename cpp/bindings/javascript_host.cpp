#include "bindings/javascript_host.h"

#include <emscripten/heap.h>
#include <malloc.h>

#include <array>

#include "runtime/host.h"
#include "runtime/storage.h"
#include "runtime/thread_pool.h"

// cpp/bindings/direct-calls.js passes these on to js/runtime.
extern "C" {
double hostReclaimableBytes();
bool hostReclaim(double wantedBytes);
bool hostMayWrite(const char* data);
bool hostGivesUp(const char* data);
void hostNoteBitsRead();
}

namespace nd::bindings {
namespace {

struct JavaScriptHost final : Host {
  bool couldFit(double bytes) override {
    if (bytes <= roomAtEnd()) return true;
    freeSpareBlocks();
    return bytes <= roomAtEnd() + static_cast<double>(mallinfo().fordblks) + hostReclaimableBytes();
  }

  bool mayWrite(const char* data) override { return hostMayWrite(data); }
  bool givesUp(const char* data) override { return hostGivesUp(data); }
  void noteBitsRead() override { hostNoteBitsRead(); }

  // Tries to free room, and returns whether it did. Nothing is evicted for a request that could not fit anyway.
  bool makeRoom(std::size_t bytes) { return couldFit(bytes) && (growToLimit() || hostReclaim(bytes)); }

  double roomAtEnd() const { return heapLimit - static_cast<double>(*emscripten_get_sbrk_ptr()); }

  // Grows the heap to its limit, and returns whether it grew. After one failure, dlmalloc grows the heap by a block's
  // whole size, ignoring free room at its end, and so may pass the limit. Small pieces reach it, and merge when freed.
  bool growToLimit() const {
    constexpr std::size_t kPieceBytes = 1 << 25;
    constexpr std::size_t kPiecesIn4GiB = 128;
    const double before = roomAtEnd();
    if (before < kPieceBytes) return false;
    std::array<void*, kPiecesIn4GiB> pieces{};
    for (void*& piece : pieces) {
      piece = emscripten_builtin_malloc(kPieceBytes);
      if (piece == nullptr) break;
    }
    for (void* piece : pieces) emscripten_builtin_free(piece);
    return roomAtEnd() < before;
  }

  double heapLimit = 0;
};

JavaScriptHost& host() {
  static auto* const instance = new JavaScriptHost;
  return *instance;
}

// Only the host's thread can call JavaScript, so a worker asks that thread. Another worker may have made room in the
// meantime, which is why there is an attempt after a refusal too.
void* allocateReclaiming(std::size_t bytes, const auto& attempt) {
  void* block = attempt();
  for (bool mayHelp = true; block == nullptr && mayHelp; block = attempt()) {
    mayHelp = false;
    onCallingThread([&] { mayHelp = hostOfThisThread != nullptr && host().makeRoom(bytes); });
  }
  return block;
}

}  // namespace

void connectHost(double heapLimit) {
  host().heapLimit = heapLimit;
  hostOfThisThread = &host();
}

}  // namespace nd::bindings

// Storages, `new` and Eigen all allocate through these two, which Emscripten lets a program replace.
// NOLINTBEGIN(readability-identifier-naming): the names are the C library's.
extern "C" void* malloc(std::size_t size) {
  return nd::bindings::allocateReclaiming(size, [=] { return emscripten_builtin_malloc(size); });
}

extern "C" void* aligned_alloc(std::size_t alignment, std::size_t size) {
  return nd::bindings::allocateReclaiming(size, [=] { return emscripten_builtin_memalign(alignment, size); });
}
// NOLINTEND(readability-identifier-naming)
