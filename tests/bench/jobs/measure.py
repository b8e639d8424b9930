"""Reads jobs as JSON, and writes for each the summary of NumPy's result and its times, as measure.mjs takes them."""

import json
import math
import runpy
import sys
from io import BytesIO
from pathlib import Path
from time import perf_counter
from timeit import Timer

import numpy as np
import scipy
from PIL import Image

PROGRAMS = Path(__file__).parent.parent / "programs"
made_inputs = {}


def npy_bytes(array):
    file = BytesIO()
    np.save(file, array)
    return file.getvalue()


def prepare_program(job):
    program = runpy.run_path(PROGRAMS / f"{job['field']}.py")[job["python"]]
    return program(job["size"]), Timer(lambda: program(job["size"]))


def prepare_case(job):
    variables = {"np": np, "scipy": scipy, "Image": Image, "BytesIO": BytesIO, "npy_bytes": npy_bytes, **job["sizes"]}
    for each in job["inputs"]:
        key = job["size"], each["name"]
        if each["name"] == "target" or key not in made_inputs:
            made_inputs[key] = eval(each["py"], {**variables, "rng": np.random.default_rng(each["seed"])})
        variables[each["name"]] = made_inputs[key]
    variables["rng"] = np.random.default_rng(0)
    np.random.seed(0)
    if "target" in variables:
        exec(job["py"], variables)
        result = variables["target"]
    else:
        result = eval(job["py"], variables)
    if "compared" in job:
        result = eval(job["compared"]["py"], {"np": np, "r": result})
    return result, Timer(job["py"], globals=variables)


def summary_of(result):
    if isinstance(result, (str, np.dtype)):
        return [{"text": str(result)}]
    if isinstance(result, (list, tuple)) and any(isinstance(part, (np.ndarray, np.generic)) for part in result):
        return [summary for part in result for summary in summary_of(part)]
    array = np.frombuffer(result, np.uint8) if isinstance(result, bytes) else np.asarray(result)
    values = array.astype(complex if np.iscomplexobj(array) else float, order="C").ravel().view(float)
    is_finite = np.isfinite(values)
    weighted = np.where(is_finite, values, 0) * np.resize(1 + np.arange(1009) / 1009, len(values))
    totals = {"sum": weighted.sum(), "magnitude": np.abs(weighted).sum()}
    non_finite = int((np.flatnonzero(~is_finite) + 1).sum())
    return [{"shape": array.shape, **totals, "nonFinite": non_finite, "dtype": str(array.dtype)}]


def samples_of(timer, timing):
    now = lambda: 1000 * perf_counter()
    sample = lambda count: 1000 * timer.timeit(count) / count
    count = 1
    end = now() + timing["warmUpMs"]
    while now() < end:
        count = min(math.ceil(timing["sampleMs"] / sample(count)), 4 * count)
    start = now()
    samples = [sample(count)]
    while now() - start < timing["limitMs" if len(samples) < timing["leastSamples"] else "totalMs"]:
        samples.append(sample(count))
    return samples


def measure(job):
    try:
        result, timer = prepare_program(job) if "program" in job else prepare_case(job)
    except Exception as error:
        error.add_note(f"in {job['name']}")
        raise
    return {"summary": summary_of(result), "samples": samples_of(timer, job["timing"]) if "timing" in job else None}


np.seterr(all="ignore")
# Once it has freed a block this large, glibc keeps memory for reuse. NumPy is then at its best from the first job on.
np.empty(30_000_000, np.uint8)
json.dump([measure(job) for job in json.load(sys.stdin)], sys.stdout)
