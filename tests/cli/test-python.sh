#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The Python package. Its own tests are in tests/python/test_package.py.
. "$TOP/tests/cli/python.sh"

package_passes() {
	python "$TOP/tests/python/test_package.py" "$1"
}

test_pip_installs_it_and_its_source_archive_without_a_network() {
	(cd "$TOP/userspace/python" && python -c 'import backend, sys
backend.build_sdist(sys.argv[1])' "$OLDPWD")
	for source in ./aiectr-*.tar.gz "$TOP/userspace/python"; do
		exits 0 /usr/bin/python3 -m pip install --no-index --no-cache-dir --upgrade \
			--target installed "$source"
	done
	ls installed/aiectr/py.typed "installed/$(aiectr --version | tr ' ' -).dist-info"
	export PYTHONPATH="$PWD/installed"
	exits 0 python -c 'import aiectr, sys
with aiectr.measure(device=sys.argv[1]) as m:
    pass
print(m.report.verdict)' "model:$TOP/docs/examples/compute-bound/workload.json"
	equal "$(cat out)" compute-bound
}

test_only_measuring_needs_the_library() {
	export AIECTR_LIBRARY="$PWD/absent.so"
	exits 1 python -c 'import aiectr
with aiectr.region("conv"):
    print("the block has run")
aiectr.load("app.rec")'
	says out 'the block has run'
	says err 'libaiectr 0.2 or later is needed' absent.so libaiectr0
}

run_tests
sed -n 's/^class \(.*\)(unittest.TestCase):$/\1/p' "$TOP/tests/python/test_package.py" |
	while read -r class; do run_test package_passes "$class"; done
