// The test mode of the memory manager, in which every tensor is dropped or parked as soon as no call is using it.
const nd = require('ndwasm');

function evictingAtOnce(work) {
  nd.configure({ [Symbol.for('ndwasm.evictAtOnce')]: true });
  try {
    return work();
  } finally {
    nd.configure({});
  }
}

/** In that mode, makes the next writes to a tensor become steps of recipes, as they do in a loop that writes back. */
function withWritesAsSteps(tensor) {
  const [values, dependent] = [tensor.copy(), tensor.copy()];
  try {
    // This write replaces bytes that `dependent` needs, which is how the memory manager recognises such a loop.
    tensor.set('...', values);
    dependent.dispose();
  } catch (error) {
    if (!/read-only/.test(error.message)) throw error;
  }
}

module.exports = { evictingAtOnce, withWritesAsSteps };
