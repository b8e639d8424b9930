// What the core asks and tells the host: the JavaScript that holds the storages between calls.
#pragma once

namespace nd {

class Host {
 public:
  virtual ~Host() = default;

  // Whether this many more bytes could be allocated, once all storages that no call is using had left the heap.
  virtual bool couldFit(double bytes) = 0;
  // Asked before a write to a storage that the host holds.
  virtual bool mayWrite(const char* data) = 0;
  // Asked before an operand's storage is reused for a result. If the host agrees, it no longer relies on the bytes.
  virtual bool givesUp(const char* data) = 0;
  virtual void noteBitsRead() = 0;
};

// Null on workers, and in native builds.
inline constinit thread_local Host* hostOfThisThread = nullptr;

// A MemoryError if a call that needs this many new bytes at one time cannot succeed. An op that allocates in several
// steps calls it first, so that it fails before any work. The count may be too low, but never too high.
void requireRoom(double bytes);

// Tells the host that the result of the running call depends on the sign or payload of NaNs. Those can differ when a
// value is computed again, so the host then drops neither the operands nor the result.
void announceBitsRead();

}  // namespace nd
