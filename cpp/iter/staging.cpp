#include "iter/staging.h"

namespace nd {

char* Staging::read(const Plane& source, Extent extent, char* buffer) const {
  Buffer gathered;
  char* items = source.data;
  if (!isFlat(source, extent, held.itemsize())) {
    items = held == wanted ? buffer : gathered.bytes;
    copyPlane(flatPlane(items, extent, held.itemsize()), source, extent, held.itemsize());
  }
  if (held != wanted) cast(held, wanted, items, buffer, extent.count());
  return held == wanted && items == source.data ? source.data : buffer;
}

void Staging::write(const Plane& target, Extent extent, char* items) const {
  Buffer converted;
  if (held != wanted) {
    if (isFlat(target, extent, held.itemsize())) return cast(wanted, held, items, target.data, extent.count());
    cast(wanted, held, items, converted.bytes, extent.count());
    items = converted.bytes;
  }
  copyPlane(target, flatPlane(items, extent, held.itemsize()), extent, held.itemsize());
}

}  // namespace nd
