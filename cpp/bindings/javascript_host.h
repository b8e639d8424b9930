// Connects the core to the callbacks of js/runtime, and lets every allocation that fails ask them for room.
#pragma once

#include <emscripten/val.h>

namespace nd::bindings {

void setReclaimer(double heapLimit, const emscripten::val& reclaimableBytes, const emscripten::val& reclaim);
void setListeners(const emscripten::val& mayWrite, const emscripten::val& onBitsRead);

}  // namespace nd::bindings
