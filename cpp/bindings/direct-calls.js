/* global addToLibrary, getWasmTableEntry, Module */
addToLibrary({
  // With a heap over 2 GiB, Embind wraps each call to make a returned pointer unsigned, which triples its cost.
  // js/runtime does that itself.
  $getDynCaller: (signature, pointer) => getWasmTableEntry(pointer),

  // The callbacks of js/runtime, as plain imports. Through `emscripten::val`, each took a tenth of a small call.
  hostReclaimableBytes: () => Module['heapListener'].reclaimableBytes(),
  hostReclaim: (wantedBytes) => Module['heapListener'].reclaim(wantedBytes),
  hostMayWrite: (address) => Module['callListener'].mayWrite(address >>> 0),
  hostGivesUp: (address) => Module['callListener'].givesUp(address >>> 0),
  hostNoteBitsRead: () => Module['callListener'].noteBitsRead(),
});
