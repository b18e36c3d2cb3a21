#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# No function of the library crashes on NULL.
. "$TOP/tests/cli/python.sh"

test_every_exported_function_takes_null() {
	cp "$TOP/docs/examples/compute-bound/workload.json" .
	python "$TOP/tests/python/null_calls.py" >called
	nm -D --defined-only "$BUILT/libaiectr.so" | sed -n 's/.* T \([^@]*\).*/\1/p' | sort >exported
	sort called | diff - exported
}

test_a_chain_of_calls_keeps_the_first_cause() {
	exits 0 python -c 'import ctypes
c = ctypes.CDLL("libaiectr.so.0")
c.aiectr_error_message.restype = ctypes.c_char_p
assert not c.aiectr_device_open(b"model:absent.json")
assert not c.aiectr_run_start(None, None, None) and not c.aiectr_run_finish(None)
print(c.aiectr_error_message().decode())'
	says out 'aiectr_run_finish() was given NULL, after this failure: ' absent.json
	never_says out aiectr_run_start
}

run_tests
