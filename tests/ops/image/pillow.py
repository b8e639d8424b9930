"""Pillow's resize, on arrays."""

import numpy as np
from PIL import Image


def resize(image, size, method="bicubic", axes=(0, 1)):
    """One plane at a time, so that Pillow takes no channel for an alpha."""
    planes = np.moveaxis(image, axes, (-2, -1))
    result = np.empty((*planes.shape[:-2], *size), image.dtype)
    for index in np.ndindex(planes.shape[:-2]):
        plane = Image.fromarray(np.ascontiguousarray(planes[index]))
        result[index] = np.asarray(plane.resize(size[::-1], Image.Resampling[method.upper()]))
    return np.moveaxis(result, (-2, -1), axes)


def model_input():
    """The example of docs/scipy.md."""
    photo = np.random.default_rng(2).integers(0, 256, (480, 640, 3)).astype("uint8")
    small = Image.fromarray(photo).resize((341, 256), Image.Resampling.BILINEAR)
    centre = np.asarray(small.crop((58, 16, 282, 240)), "float32")
    mean, std = np.float32([0.485, 0.456, 0.406]), np.float32([0.229, 0.224, 0.225])
    return ((centre / 255 - mean) / std).transpose(2, 0, 1)[None]
