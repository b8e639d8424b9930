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
