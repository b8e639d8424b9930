export const withoutCase = {
  'it waits for a file, and the rows time the tokenizer': 'loadtxt genfromtxt loadTable savetxt',
};
