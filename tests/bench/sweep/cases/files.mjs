export const withoutCase = {
  'it waits for a file': 'loadObject loadSafetensors openSafetensors saveSafetensors',
};
