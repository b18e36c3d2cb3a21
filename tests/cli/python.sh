# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the tests that load the built library into Python.

. "$TOP/tests/lib.sh"

export LD_LIBRARY_PATH="$BUILT" PYTHONPATH="$TOP/userspace/python" PYTHONDONTWRITEBYTECODE=1

# The sanitizer's runtime must be loaded first, and Python does not free all at its exit.
ASAN=$(ldd "$BUILT/libaiectr.so" | awk '/libasan/ { print $3 }')
python() {
	LD_PRELOAD=$ASAN ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0 /usr/bin/python3 "$@"
}
