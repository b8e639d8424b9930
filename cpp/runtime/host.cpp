#include "runtime/host.h"

#include "runtime/error.h"

namespace nd {

void requireRoom(double bytes) {
  // Smaller requests are not checked: they fail quickly anyway, and the check may walk the whole heap.
  constexpr double kLeastWorthAsking = 1 << 24;
  if (bytes < kLeastWorthAsking || hostOfThisThread == nullptr || hostOfThisThread->couldFit(bytes)) return;
  fail(ErrorKind::Memory, "out of memory: the call needs at least {} bytes, which do not fit beside its operands",
       bytes);
}

void announceBitsRead() {
  if (hostOfThisThread != nullptr) hostOfThisThread->noteBitsRead();
}

}  // namespace nd
