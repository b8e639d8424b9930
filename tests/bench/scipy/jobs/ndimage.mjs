export const SIZES = { full: { height: 720, width: 1280, side: 1000 }, tiny: { height: 36, width: 64, side: 30 } };

export const INPUTS = {
  frame: {
    js: "rng.integers(0, 256, [height, width, 3]).astype('uint8')",
    py: "rng.integers(0, 256, (height, width, 3)).astype('uint8')",
  },
  // Pillow is timed on its own kind of image, without the conversion.
  picture: { js: 'frame', py: 'Image.fromarray(frame)' },
  scene: { js: "rng.random([side, side]).astype('float32')", py: "rng.random((side, side)).astype('float32')" },
};

export const JOBS = {
  'resize a 720p frame to 224 × 224': { js: 'ndimage.resize(picture, [224, 224])', py: 'picture.resize((224, 224))' },
  'Gaussian filter on a megapixel': {
    js: 'ndimage.gaussianFilter(scene, 2)',
    py: 'scipy.ndimage.gaussian_filter(scene, 2)',
  },
  'median filter on a megapixel': { js: 'ndimage.medianFilter(scene, 3)', py: 'scipy.ndimage.median_filter(scene, 3)' },
};
