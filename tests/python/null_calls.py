# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Calls every function of aiectr.h with NULL for each pointer in turn, and then for all.

The functions are read from the header, so a new one is tried without a change here. Prints the
name of each, and fails if a call crashes or makes something of a NULL object.
"""

import ctypes
import errno
import math
import os
import re
import sys
import traceback
from ctypes import c_bool, c_char_p, c_double, c_int, c_long, c_void_p

EXAMPLES = os.environ["TOP"] + "/docs/examples"
RESULTS = {"void": None, "bool": c_bool, "double": c_double, "int": c_int, "uint64_t": c_long}
TEXTS = {"names": "compute_io_stalls", "name": "compute_io_stalls", "specs": "core.lock_stall",
         "tiles": "0_0", "condition": "compute_share>0", "design": EXAMPLES + "/gemm/build"}
# It has nothing to close, as a function that frees.
SUCCEEDS = {"aiectr_recorder_close"}
lib = ctypes.CDLL("libaiectr.so.0", use_errno=True)
kept = []


def prototypes():
    with open(os.environ["TOP"] + "/include/aiectr.h") as file:
        header = re.sub(r"/\*.*?\*/|__attribute__\(\(.*?\)\)\)", "", file.read(), flags=re.S)
    pattern = r"^ ?(?!typedef)(\w[\w *]*[\s*])(aiectr_\w+)\(([^;{]*)\);"
    for result, name, parameters in re.findall(pattern, header, re.M):
        parameters = [" ".join(one.split()) for one in parameters.split(",")]
        yield name, result.strip(), [one for one in parameters if one not in ("void", "...")]


def new(name, *arguments):
    function = lib["aiectr_" + name]
    function.restype = c_void_p
    return c_void_p(function(*arguments) or sys.exit(f"aiectr_{name}() has failed"))


def sized(*members):
    kept.append((c_void_p * 32)(32 * ctypes.sizeof(c_void_p), *members))
    return kept[-1]


def new_plan():
    plan = new("plan_new")
    lib.aiectr_plan_set_metric(plan, b"compute_io_stalls")
    return plan


def new_run():
    return new("run_start", OBJECTS["device"](), new_plan(), None)


def top_options():
    class Options(ctypes.Structure):
        _fields_ = [("size", ctypes.c_size_t), ("interval_ns", ctypes.c_uint64),
                    ("make_plan", ctypes.CFUNCTYPE(c_void_p)), ("data", c_void_p)]
    kept.append(Options(ctypes.sizeof(Options), 0,
                        ctypes.CFUNCTYPE(c_void_p)(lambda: new_plan().value)))
    return ctypes.byref(kept[-1])


def new_gate():
    gate = new("gate_new")
    lib.aiectr_gate_require(gate, b"compute_share>0")
    lib.aiectr_gate_check(gate, OBJECTS["report"](), None)
    return gate


def new_pcs():
    pcs = new("pcs_new")
    lib.aiectr_pcs_find(pcs, TEXTS["design"].encode(), None)
    return pcs


def new_ranking():
    ranking = new("ranking_new", None, 0)
    lib.aiectr_ranking_add(ranking, (c_char_p * 2)(b"A=1"))
    return ranking


OBJECTS = {
    "checkup": lambda: new("checkup_new"),
    "device": lambda: new("device_open", b"model:workload.json"),
    "diff": lambda: new("diff_new", OBJECTS["report"](), OBJECTS["report"]()),
    "estimate": lambda: new("estimate_load", TEXTS["design"].encode()),
    "gate": new_gate,
    "ini": lambda: new("ini_load", None),
    "inventory": lambda: new("inventory_take"),
    "listing": lambda: new("listing_of_figures"),
    "pcs": new_pcs,
    "plan": new_plan,
    "ranking": new_ranking,
    "recorder": lambda: new("recorder_open", b"null.rec"),
    "report": lambda: new("run_finish", new_run()),
    "run": new_run,
    "scope": lambda: new("report_scope", OBJECTS["report"](), 0, c_long(0)),
    "top": lambda: new("top_start", OBJECTS["device"](), top_options()),
    "top_options": top_options,
}


def object_of(parameter):
    match = re.fullmatch(r"(?:const )?struct aiectr_(\w+(?<!_options)(?<!_info)) \*\w+", parameter)
    return match and match[1]


def valid(parameter):
    """A new kind of object or pointer fails here, until it is given a value."""
    if "*" not in parameter:
        number = parameter.startswith("enum") or parameter.endswith(" width")
        return c_double(0) if parameter.startswith("double") else c_long(number)
    if object_of(parameter) or "top_options" in parameter:
        return OBJECTS[object_of(parameter) or "top_options"]()
    if re.search(r"_(options|info) \*", parameter):
        return sized()
    if parameter.startswith("const char *const *"):
        return (c_char_p * 2)(b"A=1")
    if parameter.startswith("const char *"):
        return TEXTS.get(parameter.split("*")[1], "x").encode()
    if parameter.startswith("FILE *"):
        tmpfile = ctypes.CDLL(None).tmpfile
        tmpfile.restype = c_void_p
        return c_void_p(tmpfile())
    if parameter.startswith("aiectr_draw_fn *"):
        return ctypes.CFUNCTYPE(None)(lambda: None)
    assert re.match(r"(void|uint32_t) \*|.* \*\*", parameter), f"no value for {parameter}"
    return (c_void_p * 1)()


def call(name, result, parameters, nulls):
    function = lib[name]
    function.restype = c_void_p if "*" in result else RESULTS.get(result, c_int)
    arguments = [None if i in nulls else valid(one) for i, one in enumerate(parameters)]
    ctypes.set_errno(0)
    value = function(*arguments)
    if 0 not in nulls or not object_of(parameters[0]) or name in SUCCEEDS:
        return
    if result == "int":
        assert value == -1 and ctypes.get_errno() in (errno.EINVAL, errno.ENOENT), value
    elif result == "double":
        assert math.isnan(value), value
    else:
        assert not value or name == "aiectr_run_environment", value


def survives(*arguments):
    child = os.fork()
    if not child:
        try:
            call(*arguments)
            os._exit(0)
        finally:
            traceback.print_exc()
            os._exit(1)
    return not os.waitpid(child, 0)[1]


def main():
    failures = []
    for name, result, parameters in prototypes():
        print(name, flush=True)
        pointers = tuple(i for i, one in enumerate(parameters) if "*" in one)
        for nulls in {(i,) for i in pointers} | {pointers}:
            if nulls and not survives(name, result, parameters, nulls):
                failures.append(f"{name}() with NULL for {[parameters[i] for i in nulls]}")
    sys.exit("\n".join(failures) or None)


main()
