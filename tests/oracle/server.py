"""Answers the requests of python.js, which describes the messages, until its input ends."""

import functools
import io
import json
import re
import runpy
import struct
import sys
import traceback
import types
import warnings

import ml_dtypes
import numpy as np
import scipy

import dtypes
import samples
from compare import difference
from differences import expected_result

# Subclasses come before their bases. Any other exception is a fault in the test.
ERRORS = [np.exceptions.AxisError, np.linalg.LinAlgError, IndexError, OverflowError, MemoryError, TypeError, ValueError]


def npy_bytes(a):
    file = io.BytesIO()
    np.save(file, a)
    return file.getvalue()


def npy_array(data):
    return np.load(io.BytesIO(data))


NAMESPACE = {
    "np": np,
    "scipy": scipy,
    "ml_dtypes": ml_dtypes,
    "cast": dtypes.cast,
    "promoted_to_float": dtypes.promoted_to_float,
    "real_dtype": dtypes.real_dtype,
    "result_type": dtypes.result_type,
    "widened": dtypes.widened,
    "draw": samples.draw,
    "as_index": samples.as_index,
    "npy_bytes": npy_bytes,
    "npy_array": npy_array,
    "module": functools.cache(lambda path: types.SimpleNamespace(**runpy.run_path(path))),
}


@functools.cache
def compiled(source):
    return compile(source.strip(), "<test>", "eval")


def evaluate(source):
    return eval(compiled(source), NAMESPACE)


@functools.lru_cache(maxsize=1024)
def base_and_recipe(source, layout):
    return samples.lay_out(np.asarray(evaluate(source)), layout)


def decode(value, blob):
    if isinstance(value, list):
        return tuple(decode(item, blob) for item in value)
    if not isinstance(value, dict):
        return value
    data = blob[slice(*value["span"])] if "span" in value else None
    match value.get("$"):
        case "int":
            return int(value["text"])
        case "float":
            return float(value["text"])
        case "complex":
            return complex(decode(value["re"], blob), decode(value["im"], blob))
        case "bytes":
            return bytes(data)
        case "tensor":
            return np.frombuffer(data, dtypes.NUMERIC[value["dtype"]]).reshape(value["shape"]).copy()
        case "npy":
            return npy_array(data)
        case "python":
            return evaluate(value["source"])
        case "array":
            base, recipe = base_and_recipe(value["source"], value["layout"])
            return samples.view_of(base.copy(), recipe)
    return {key: decode(item, blob) for key, item in value.items()}


def encode(value, blob):
    def attach(data):
        blob.extend(data)
        return [len(blob) - len(data), len(blob)]

    if isinstance(value, (np.ndarray, np.generic)):
        if value.dtype in dtypes.NAMES:
            name = dtypes.NAMES[value.dtype]
            return {"$": "tensor", "dtype": name, "shape": value.shape, "span": attach(value.tobytes())}
        return {"$": "npy", "span": attach(npy_bytes(value))}
    if isinstance(value, (tuple, list)):
        return [encode(item, blob) for item in value]
    if isinstance(value, dict):
        return {key: encode(item, blob) for key, item in value.items()}
    if isinstance(value, np.dtype):
        return dtypes.name_of(value)
    if isinstance(value, bytes):
        return {"$": "bytes", "span": attach(value)}
    if isinstance(value, complex):
        return encode({"re": value.real, "im": value.imag}, blob)
    if isinstance(value, float):
        return {"$": "float", "text": json.dumps(value)}
    if isinstance(value, int) and abs(value) >= 2**53:
        return {"$": "int", "text": str(value)}
    return value


def snake_case_keys(options):
    return {re.sub("(?<=[a-z0-9])[A-Z]", lambda m: "_" + m[0].lower(), key): value for key, value in options.items()}


def judge(source, args, outcome, options):
    """Compares what JavaScript returned or threw with what NumPy does."""
    options = snake_case_keys(options)
    tolerance = {key: options.pop(key) for key in ("ulps", "complex_ulps", "ignore") if key in options}
    if options.get("scale") not in (None, "largest", "magnitudes"):
        options["scale"] = evaluate(options["scale"])
    if args and isinstance(args[-1], dict):
        args = (*args[:-1], snake_case_keys(args[-1]))
    function, raised = evaluate(source), []

    def watched(*positional, **keywords):
        # Only the first call is the one under test: an error in a later one is a fault in the row's tolerance.
        raised.append(True)
        result = function(*positional, **keywords)
        raised[-1] = False
        return result

    try:
        expected = expected_result(watched, args, **options)
    except tuple(ERRORS) as error:
        if raised != [True]:
            raise
        name = next(kind.__name__ for kind in ERRORS if isinstance(error, kind))
        if name in outcome.get("classes", ()):
            return {"raised": True}
        got = f"got {outcome['thrown']}" if "thrown" in outcome else "nothing was thrown"
        return {"raised": True, "fault": f"expected {name} ({error!s:.200}), but {got}"}
    if "thrown" in outcome:
        return {"fault": f"threw {outcome['thrown']}"}
    return {"fault": difference(outcome["returned"], expected, args, tolerance)}


COMMANDS = {"call": lambda source, *args: evaluate(source)(*args), "layOut": base_and_recipe, "judge": judge}


def serve(requests, replies):
    while lengths := requests.read(8):
        text, data = (requests.read(length) for length in struct.unpack("<II", lengths))
        blob = bytearray()
        try:
            command, *args = decode(json.loads(text), memoryview(data))
            reply = json.dumps({"value": encode(COMMANDS[command](*args), blob)}).encode()
        except Exception:
            reply = json.dumps({"traceback": traceback.format_exc()}).encode()
        replies.writelines([struct.pack("<II", len(reply), len(blob)), reply, blob])
        replies.flush()


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    np.seterr(all="ignore")
    # A stray print in a test must not end up among the replies.
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    serve(sys.stdin.buffer, replies)
