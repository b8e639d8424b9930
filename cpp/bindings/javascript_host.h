// Connects the core to the callbacks of js/runtime, and lets every allocation that fails ask them for room.
#pragma once

namespace nd::bindings {

void connectHost(double heapLimit);

}  // namespace nd::bindings
