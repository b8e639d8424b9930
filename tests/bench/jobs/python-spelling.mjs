const WORDS = { nd: 'np', true: 'True', false: 'False' };

export const snakeCase = (name) => name.replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => `_${letter.toLowerCase()}`);

/** Spells a plain call as NumPy does: `nd.takeAlongAxis(a, i, { axis: 1 })` is `np.take_along_axis(a, i, axis=1)`. */
export const inPython = (code) =>
  code
    .replace(/\{ (.*?) \}/g, (_, keywords) => keywords.replace(/(\w+): /g, (_, name) => `${snakeCase(name)}=`))
    .replace(/\.\w+\(/g, snakeCase)
    .replace(/\b(nd|true|false)\b/g, (word) => WORDS[word]);
