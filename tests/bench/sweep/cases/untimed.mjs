export const withoutCase = {
  'NumPy has no such function': 'topk softmax logsumexp hashCode digest fuse scope fromImageData toImageData',
  'it changes or reports a setting': 'configure ready runtime shutdown setPrintoptions arrayNamespaceInfo',
  'it waits for a file, and the rows time loading': 'load loadNpz open openNpz save savez savezCompressed',
};
