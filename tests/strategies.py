"""Random systolic scenarios, small enough to look at every frame."""

import numpy as np
from hypothesis import strategies as st


@st.composite
def systolic_settings(draw, dtypes=("int32",), stalls=True):
    m, n, k = (draw(st.integers(1, 6)) for _ in range(3))
    jobs = draw(st.integers(1, 3))
    dtype = draw(st.sampled_from(dtypes))
    random = np.random.default_rng(draw(st.integers(0, 2**16)))

    def values(*shape):
        if dtype == "float32":
            scales = 10.0 ** random.integers(-3, 4, shape)
            return (random.normal(size=shape) * scales).astype(np.float32)
        limit = 2**7 if dtype == "int8" else draw(st.sampled_from([10, 2**31]))
        return random.integers(-limit, limit, shape)

    settings = {
        "a": values(jobs, m, k),
        "b": values(k, n),
        "dtype": dtype,
        "dataflow": draw(st.sampled_from(["os", "ws", "is"])),
        "rows": draw(st.integers(1, 4)),
        "cols": draw(st.integers(1, 4)),
        "drain": draw(st.sampled_from(["direct", "shift"])),
        "buffer": draw(st.sampled_from(["none", "a", "b", "ab"])),
        "keep": draw(st.booleans()),
    }
    if (settings["dataflow"], settings["drain"]) != ("os", "shift"):
        settings["overlap"] = draw(st.booleans())
    if stalls:
        settings["bandwidth"] = draw(st.sampled_from([0, 0, 1, 2, 3]))
        settings["ports"] = draw(st.sampled_from([0, 0, 1, 2]))
    return settings
