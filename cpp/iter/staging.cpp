#include "iter/staging.h"

namespace nd {

char* Staging::read(const Plane& source, Extent extent, char* buffer) const {
  Buffer gathered;
  char* items = source.data;
  if (!isFlat(source, extent, stored.itemsize())) {
    items = stored == wanted ? buffer : gathered.bytes;
    copyPlane(flatPlane(items, extent, stored.itemsize()), source, extent, stored.itemsize());
  }
  if (stored != wanted) cast(stored, wanted, items, buffer, extent.count());
  return stored == wanted && items == source.data ? source.data : buffer;
}

void Staging::write(const Plane& target, Extent extent, char* items) const {
  Buffer converted;
  if (stored != wanted) {
    if (isFlat(target, extent, stored.itemsize())) return cast(wanted, stored, items, target.data, extent.count());
    cast(wanted, stored, items, converted.bytes, extent.count());
    items = converted.bytes;
  }
  copyPlane(target, flatPlane(items, extent, stored.itemsize()), extent, stored.itemsize());
}

}  // namespace nd
