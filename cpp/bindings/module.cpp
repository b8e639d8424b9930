// What Embind exposes: one entry for all calls, and the few things that must work in the middle of one.
#include <emscripten/bind.h>

#include <new>

#include "bindings/exports.h"
#include "bindings/javascript_host.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd::bindings {
namespace {

using Address = std::uintptr_t;

const char* classNameOf(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::Type:
      return "TypeError";
    case ErrorKind::Value:
      return "ValueError";
    case ErrorKind::Index:
      return "IndexError";
    case ErrorKind::Axis:
      return "AxisError";
    case ErrorKind::LinAlg:
      return "LinAlgError";
    case ErrorKind::Format:
      return "FormatError";
    case ErrorKind::Memory:
      return "MemoryError";
    case ErrorKind::Overflow:
      return "OverflowError";
  }
  __builtin_unreachable();
}

// NOLINTBEGIN(performance-no-int-to-ptr): JavaScript holds addresses as numbers.

void writeFailure(std::size_t start, ErrorKind kind, const char* message) {
  Writer writer(start);
  writer.open(Tag::Failure, 0);
  writeString(writer, classNameOf(kind));
  writeString(writer, message);
}

// Reads the arguments at `start` in the frame and writes the result at `end`. Returns the frame's address.
// No exception may leave: one that reaches JavaScript leaks the stack above it.
Address invoke(Address function, std::size_t start, std::size_t end) {
  const Export& called = *reinterpret_cast<const Export*>(function);
  notedWork() = 0;
  try {
    Reader reader(reserveFrame(0) + start, called.signature);
    Writer writer(end);
    called.run(called.target, reader, writer);
  } catch (const Error& error) {
    writeFailure(end, error.kind(), error.what());
  } catch (const std::bad_alloc&) {
    writeFailure(end, ErrorKind::Memory, "out of memory");
  } catch (const std::length_error&) {
    writeFailure(end, ErrorKind::Memory, "out of memory");
  } catch (const std::exception& error) {
    writeFailure(end, ErrorKind::Value, error.what());
  }
  return reinterpret_cast<Address>(reserveFrame(0));
}

// The one export that JavaScript is handed; it finds the others through it.
Address lookupFunction() {
  static const Export lookup = exported(
      "lookup(name)", +[](const std::string& name) {
        const Export* found = findExport(name);
        return std::tuple(reinterpret_cast<Address>(found), found->signature, found->listDepths, found->isRepeatable);
      });
  return reinterpret_cast<Address>(&lookup);
}

// This and `allocate` give 0 when memory has run out.
Address growFrame(std::size_t words) {
  try {
    return reinterpret_cast<Address>(reserveFrame(words));
  } catch (const std::exception&) {
    return 0;
  }
}

Address allocate(Index size) {
  try {
    const Storage storage = Storage::allocate(size);
    storage.giveToHost();
    return reinterpret_cast<Address>(storage.data());
  } catch (const std::exception&) {
    return 0;
  }
}

void release(Address storage) { Storage::release(reinterpret_cast<char*>(storage)); }

// NOLINTEND(performance-no-int-to-ptr)

}  // namespace

EMSCRIPTEN_BINDINGS(ndwasm) {
  using emscripten::function;
  function("invoke", invoke);
  function("workOfLastCall", +[] { return notedWork(); });
  function("lookupFunction", lookupFunction);
  function("growFrame", growFrame);
  function("allocate", allocate);
  function("release", release);
  function("connectHost", connectHost);
  function("liveBytes", liveStorageBytes);
  function("setThreadLimit", setThreadLimit);
  function("startWorkers", startWorkers);
  function("activeThreads", activeThreads);
  function("liveWorkers", liveWorkers);
}

}  // namespace nd::bindings
