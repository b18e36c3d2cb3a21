#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# 'make install', 'make uninstall' and 'make dist'. tests/trials/packages goes further.
. "$TOP/tests/lib.sh"

# Other tests are using the programs, so nothing may be built anew.
make_() {
	env -u MAKEFLAGS -u MAKELEVEL make -s -C "$TOP" -o all BUILD="$BUILT" LDCONFIG=false "$@"
}

files_in() {
	(cd "$1" && find . ! -type d | sort)
}

test_the_command_finds_its_files_under_any_prefix() {
	prefix="$PWD/r&d's tools"
	exits 0 make_ install PREFIX="$prefix" LIBDIR="$prefix/lib64" LDCONFIG=true
	mv "$prefix" moved
	ln -s moved/bin/aiectr link
	./link doctor >out || true
	says out "$(pwd -P)/moved/lib/aiectr/libaiectr-preload.so"
	example=moved/share/aiectr/examples/compute-bound
	exits 0 ./link run --device model:$example/workload.json --format json \
		--pc-metadata $example/aie_pc_metadata.json
	json '.verdict == "compute-bound"'
	says moved/lib/systemd/system/aiectr-follow.service "ExecStart=\"$prefix/bin/aiectr\" arm"
}

test_the_c_example_builds_with_pkg_config() {
	exits 0 make_ install PREFIX="$PWD/my tools" LIBDIR="$PWD/my tools/lib64" LDCONFIG=true
	export PKG_CONFIG_LIBDIR="$PWD/my tools/lib64/pkgconfig"
	equal "aiectr $(pkg-config --modversion aiectr)" "$(aiectr --version)"
	eval "set -- $(pkg-config --cflags --libs aiectr)"
	! readelf -d "$BUILT/aiectr" | grep -q libasan || set -- -fsanitize=address,undefined "$@"
	examples="my tools/share/aiectr/examples"
	cc "$examples/verdict.c" "$@" -o verdict
	exits 0 ./verdict "model:$examples/compute-bound/workload.json"
	says out 'compute-bound, with'
}

test_the_c_example_links_statically_from_a_staged_install() {
	exits 0 make_ install DESTDIR="$PWD/stage" PREFIX=/opt/tools
	export PKG_CONFIG_LIBDIR="$PWD/stage/opt/tools/lib/pkgconfig" PKG_CONFIG_SYSROOT_DIR="$PWD/stage"
	eval "set -- $(pkg-config --static --cflags --libs aiectr)"
	! readelf -d "$BUILT/aiectr" | grep -q libasan || set -- -fsanitize=address,undefined "$@"
	cc "$TOP/docs/examples/verdict.c" -l:libaiectr.a -Wl,--as-needed "$@" -o verdict
	rm -r stage
	readelf -d verdict >needed
	never_says needed libaiectr
	exits 0 ./verdict "model:$TOP/docs/examples/compute-bound/workload.json"
	says out 'compute-bound, with'
}

test_uninstall_takes_all_of_ours_and_no_more() {
	umask 077
	exits 0 make_ install DESTDIR="$PWD/stage" PREFIX=/usr
	files_in stage >files
	says files ./usr/bin/aiectr ./usr/include/aiectr_ioctl.h ./usr/lib/libaiectr.so.0 \
		./usr/lib/udev/rules.d/60-aiectr.rules ./usr/share/aiectr/metrics/compute_io_bound.ini \
		./usr/share/man/man1/aiectr.1 ./usr/share/bash-completion/completions/aiectr
	equal "$(find stage/usr ! -perm -o=r -o -xtype l)" ''
	equal "$(grep -rlF "$PWD/stage" stage)" ''
	never_says stage/usr/lib/pkgconfig/aiectr.pc rpath
	touch stage/usr/bin/other stage/usr/share/aiectr/metrics/mine.ini
	exits 0 make_ uninstall DESTDIR="$PWD/stage" PREFIX=/usr
	equal "$(files_in stage | xargs)" './usr/bin/other ./usr/share/aiectr/metrics/mine.ini'
	equal "$(find stage -name '*aiectr*' -o -name examples)" stage/usr/share/aiectr
}

test_a_relative_prefix_is_refused() {
	exits 2 make_ install DESTDIR="$PWD/stage/" PREFIX=here
	says err "PREFIX must be an absolute path, not 'here'"
	[ ! -e stage ]
}

test_a_cross_build_keeps_no_native_objects() {
	mkdir build
	printf riscv64 >build/machine
	exits 2 make_ BUILD="$PWD/build" CC=cc "$PWD/build/aiectr"
	says err 'is for riscv64' 'BUILD='
}

test_the_tarball_packs_itself_again_without_git() {
	exits 0 make_ dist BUILD="$PWD/first"
	tar -xf first/aiectr-*.tar.gz
	exits 0 make_ -C "$PWD/$(aiectr --version | tr ' ' -)" dist BUILD="$PWD/second"
	cmp first/aiectr-*.tar.gz second/aiectr-*.tar.gz
}

# bitbake would refuse another licence text, and would give its packages an old version.
test_the_recipes_are_for_these_sources() {
	recipes=$TOP/userspace/packaging/meta-aiectr/recipes-devtools/aiectr
	says "$recipes/aiectr.inc" "PV = \"$(aiectr --version | cut -d' ' -f2)\"" \
		"md5=$(md5sum <"$TOP/LICENSE" | cut -d' ' -f1)"
}

run_tests
