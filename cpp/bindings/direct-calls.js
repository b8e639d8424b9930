/* global addToLibrary, getWasmTableEntry */
// With a heap over 2 GiB, Embind wraps each call to make a returned pointer unsigned, which triples its cost.
// js/runtime does that itself.
addToLibrary({ $getDynCaller: (signature, pointer) => getWasmTableEntry(pointer) });
