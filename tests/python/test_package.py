# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The package against the workloads' known figures, the command and the header."""

import copy
import ctypes
import gc
import html.parser
import json
import os
import pathlib
import re
import subprocess
import threading
import unittest

import aiectr
from aiectr import _library

TOP = pathlib.Path(os.environ["TOP"])
EXAMPLES = TOP / "docs/examples"
GEMM = EXAMPLES / "gemm/build"


def model(example):
    return f"model:{EXAMPLES}/{example}/workload.json"


def output(*command):
    plain = {**os.environ, "LD_PRELOAD": ""}
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, env=plain).stdout.decode()


def aiectr_json(*arguments):
    return json.loads(output("aiectr", *arguments, "--format", "json"))


def values(figures):
    return {name: figure["value"] for name, figure in figures.items()}


def play_frame():
    """The phases of pipeline/workload.json."""
    with aiectr.copy("upload", 1000000):
        aiectr.sleep(250e-6)
    for name, seconds in ("conv", 3e-3), ("softmax", 1e-3), ("gather", 750e-6):
        with aiectr.region(name):
            aiectr.sleep(seconds)


class WholeRuns(unittest.TestCase):
    def test_a_design_gives_what_the_command_does(self):
        with aiectr.measure(GEMM, device=model("gemm"), record="app.rec") as m:
            pass
        report, summary = m.report, m.design_summary
        del m
        gc.collect()
        theirs = aiectr_json("run", "--device", model("gemm"), "--design", str(GEMM))
        self.assertIn("aie_runtime_control.asm", summary)
        for ours in report, aiectr.load("app.rec"):
            self.assertEqual(ours.verdict, theirs["verdict"])
            self.assertEqual(values(ours.to_dict()["figures"]), values(theirs["figures"]))
            self.assertEqual(ours.warnings, theirs["warnings"])
            self.assertEqual([(one.id, one.remedy) for one in ours.findings],
                             [(one["id"], one["remedy"]) for one in theirs["findings"]])
            self.assertEqual([(one.name, one.samples) for one in ours.functions],
                             [(one["name"], one["samples"]) for one in theirs["functions"]])
            self.assertIsNone(ours.figures["launch_time"])
            self.assertEqual(list(ours.what_if), [one["change"] for one in theirs["what_if"]])
            self.assertTrue(ours.findings and ours.functions and ours.modelled)
            self.assertAlmostEqual(ours.figures["compute_share"], theirs["compute_share"], 4)
            self.assertEqual(list(ours.cores), [tile["tile"] for tile in theirs["tiles"]])

    def test_the_options_are_the_commands(self):
        options = {"device": model("gemm"), "tiles": "0_0", "runs": 2, "macs": 1000000,
                   "dtype": "int8", "metric": "compute_io_stalls,heat_map"}
        for given in options, {**options, "design": GEMM}:
            with aiectr.measure(interval=20e-6, **given) as m:
                pass
            theirs = aiectr_json("run", "--interval=20us", *(f"--{k}={given[k]}" for k in given))
            for key in "roofline", "interval_ns", "runs", "sets":
                self.assertTrue(theirs[key], key)
                self.assertEqual(m.report.to_dict()[key], theirs[key])

    def test_an_attachment_counts_the_channels_as_a_run_does(self):
        with aiectr.measure(device=model("tutorial/before")) as m:
            aiectr.sleep(0.05)
        theirs = aiectr_json("run", "--device", model("tutorial/before"), "--duration", "50ms")
        ours = m.report.to_dict()
        self.assertEqual(ours["duration_ns"], 50000000)
        self.assertEqual({one["name"] for one in ours["resources"]},
                         {one["name"] for one in theirs["resources"]})

    def test_unknown_is_none(self):
        with aiectr.measure(device=model("compute-bound"), metric="heat_map") as m:
            pass
        self.assertIsNone(m.report.verdict)
        self.assertIsNone(m.report.cores["0_0"].verdict)
        self.assertIsNone(m.report.figure("compute_share"))


class Regions(unittest.TestCase):
    def test_each_has_its_verdict(self):
        with aiectr.measure(device=model("pipeline"), record="app.rec") as m:
            for _ in range(4):
                play_frame()
                aiectr.end_warmup()
        for report in m.report, aiectr.load("app.rec"):
            self.assertEqual({name: region.verdict for name, region in report.regions.items()}, {
                "conv": "compute-bound", "softmax": "memory-bound", "gather": "latency-bound"})
            conv = report.regions["conv"]
            self.assertEqual((conv.figures["count"], conv.units["mean_time"]), (3, "seconds"))
            self.assertAlmostEqual(conv.figures["mean_time"], 3e-3)
            self.assertAlmostEqual(conv.figures["compute_share"], 0.92, 2)
            self.assertEqual(report.copies["upload"].figures["bytes"], 3000000)

    def test_work_before_the_first_is_not_dropped_silently(self):
        with aiectr.measure(device=model("pipeline"), record="app.rec") as m:
            aiectr.sleep(5e-3)
            play_frame()
        for report in m.report, aiectr.load("app.rec"):
            self.assertEqual(report.regions["gather"].verdict, "latency-bound")
            self.assertIn("before the first region", " ".join(report.warnings))

    def test_a_decorator_in_threads(self):
        work = aiectr.region("conv", "one")(lambda: aiectr.sleep(1e-4))
        threads = [threading.Thread(target=work) for _ in range(8)]
        work()
        with aiectr.measure(device=model("compute-bound")) as m:
            for step in threading.Thread.start, threading.Thread.join:
                list(map(step, threads))
        self.assertEqual(m.report.figure("region.conv.one.count"), 8)

    def test_an_exception_ends_the_region_and_the_measurement(self):
        with self.assertRaises(KeyError):
            with aiectr.measure(device=model("compute-bound")) as m, aiectr.region("conv"):
                aiectr.sleep(1e-3)
                raise KeyError
        self.assertEqual(m.report.regions["conv"].figures["count"], 1)

    def test_a_child_that_leaves_the_block_spares_the_recording(self):
        with aiectr.measure(device=model("pipeline"), record="app.rec"):
            play_frame()
            child = os.fork()
            if child:
                self.assertEqual(os.waitpid(child, 0)[1], 0)
            play_frame()
        if not child:
            os._exit(0)
        self.assertEqual(aiectr.load("app.rec").figure("region.conv.count"), 2)


class Mistakes(unittest.TestCase):
    def test_each_names_its_cause(self):
        for cause, options in (("absent.json", {"device": "model:absent.json"}),
                               ("absent", {"design": "absent"}), ("nosuch", {"metric": "nosuch"}),
                               ("nosuch", {"events": "core.nosuch"}), ("x_y", {"tiles": "x_y"}),
                               ("absent/a.rec", {"record": "absent/a.rec"})):
            with self.assertRaisesRegex(aiectr.Error, cause):
                with aiectr.measure(**{"device": model("gemm"), **options}):
                    pass
        self.assertRaisesRegex(aiectr.Error, "absent.rec", aiectr.load, "absent.rec")
        self.assertRaises(ValueError, aiectr.load, "app.rec\0")

    def test_a_measurement_outlasts_them(self):
        with aiectr.measure(device=model("compute-bound")) as m:
            self.assertRaisesRegex(aiectr.Error, "no report until", getattr, m, "report")
            self.assertRaisesRegex(aiectr.Error, "already", aiectr.measure().__enter__)
            self.assertRaises(ValueError, aiectr.region("conv", frame=-1).__enter__)
        self.assertEqual(m.report.verdict, "compute-bound")
        self.assertRaises(TypeError, copy.copy, m.report)
        self.assertRaises(ValueError, m.report.save, "app.rec")
        self.assertRaises(aiectr.Error, m.report.save, "app.folded")
        self.assertFalse(os.path.exists("app.folded"))


class Outputs(unittest.TestCase):
    def test_the_formats_are_the_commands_and_a_notebook_gets_one_frame(self):
        with aiectr.measure(device=model("gemm"), design=GEMM, record="app.rec"):
            with aiectr.region('"><style>\u00e9'):
                aiectr.sleep(1e-3)
        report = aiectr.load("app.rec")
        for format in _library.FORMATS:
            self.assertEqual(report.format(format),
                             output("aiectr", "report", "app.rec", "--format", format))
        self.assertEqual(report.format(detail=True),
                         output("aiectr", "report", "app.rec", "--detail"))
        report.save("app.html")
        tags = []
        parser = html.parser.HTMLParser()
        parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
        parser.feed(report._repr_html_())
        self.assertEqual([tag for tag, _ in tags], ["iframe"])
        self.assertEqual(tags[0][1]["srcdoc"], pathlib.Path("app.html").read_text("utf-8"))


class Header(unittest.TestCase):
    def test_the_structures_and_enumerations_are_its(self):
        facts = [f"AIECTR_FORMAT_{name.upper()} == {i}"
                 for i, name in enumerate(_library.FORMATS, 1)]
        facts += [f"AIECTR_SCOPE_{name.upper()} == {i}"
                  for i, name in enumerate(_library.SCOPE_KINDS)]
        for ours in _library.Sized.__subclasses__():
            struct = "struct aiectr" + re.sub("([A-Z])", r"_\1", ours.__name__).lower()
            facts.append(f"sizeof({struct}) >= {ctypes.sizeof(ours)}")
            facts += [f"offsetof({struct}, {name}) == {getattr(ours, name).offset}"
                      for name, _ in ours._fields_]
        pathlib.Path("facts.c").write_text("".join(
            f'_Static_assert({fact}, "{fact}");\n' for fact in facts))
        output("cc", "-fsyntax-only", "-include", f"{TOP}/include/aiectr.h", "facts.c")


unittest.main()
