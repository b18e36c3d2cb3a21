# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
#
# For the trials that run in a scratch Debian root: a minimal one, with git, make, and a user who
# has sudo. Sourcing this makes $root, and takes '--keep FOLDER' off the arguments: the root is then
# that folder, and is left for the next run.
#
# Nothing is mounted but in a namespace that ends with its command, and nothing of the host's is
# bound. So the folder can always be removed.

sudo=()
[ "$(id -u)" = 0 ] || sudo=(sudo)

# The machine's own apt sources for Debian, as lines of a sources.list.
debian_sources() {
	# shellcheck disable=SC2016 # apt's own fields
	apt-get indextargets --format '$(LABEL) $(REPO_URI) $(RELEASE) main' 'Component: main' |
		sed -n 's/^Debian\(-Security\)\? /deb /p' | sort -u -k3,3
}

# as USER COMMANDS [ARGUMENT...]: runs them there, in the user's home. They stop at the first failure.
as() {
	# shellcheck disable=SC2016 # for the inner shell
	"${sudo[@]}" unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" \
		env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin chroot "$root" sh -ec '
		mount -t sysfs -o ro sysfs /sys
		mount -t devpts -o newinstance,ptmxmode=0666,gid=5 devpts /dev/pts
		mount -t tmpfs tmpfs /dev/shm
		user=$1
		shift
		runuser --login "$user" --shell /bin/sh -- -ec "$@" || exit' sh "$1" "$2" sh "${@:3}"
}

# put PATH: standard input becomes that file of the root.
put() {
	"${sudo[@]}" tee "$root$1" >/dev/null
}

make_root() {
	local mirror suite
	tests/setup/packages root
	read -r _ mirror suite _ < <(debian_sources) || {
		echo "This machine's apt has no list of Debian's packages; run apt-get update." >&2
		return 1
	}
	"${sudo[@]}" unshare --mount debootstrap --variant=minbase --include=git,make,sudo \
		"$suite" "$root" "$mirror" >/dev/null
	debian_sources | put /etc/apt/sources.list
	echo "127.0.0.1 localhost $(uname -n)" | put /etc/hosts
	as root 'useradd --create-home user && echo "user ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/user'
}

# Makes the user's folder aiectr a clone of this repository's HEAD, or brings it there.
# shellcheck disable=SC2016 # for the user's shell
clone_into_root() {
	git bundle create --quiet - HEAD | put /tmp/aiectr.bundle
	as user 'git init --quiet --bare --initial-branch=main origin.git
		git -C origin.git fetch --quiet --force /tmp/aiectr.bundle HEAD:main
		[ -d aiectr ] || git clone --quiet "file://$PWD/origin.git" aiectr
		git -C aiectr fetch --quiet
		git -C aiectr reset --quiet --hard origin/main'
}

# Puts the packages in the root's /debs. They are built, unless $DEBS names a folder that has them.
# A kept root loses those of an earlier run, which apt would take for the same.
debs_into_root() {
	[ -n "${DEBS:-}" ] || make -s deb >/dev/null
	DEBS=${DEBS:-${BUILD:-build}/deb}
	as root 'dpkg --purge aiectr aiectr-dkms libaiectr-dev libaiectr0 >/dev/null 2>&1
		rm -rf /debs
		mkdir /debs
		apt-get -qq update'
	"${sudo[@]}" cp "$DEBS"/*.deb "$root/debs"
}

# apt_in_root ARGUMENT...: it speaks only if it fails.
apt_in_root() {
	# shellcheck disable=SC2016 # for the root's shell
	as root 'DEBIAN_FRONTEND=noninteractive apt-get -y --no-install-recommends "$@" >/tmp/apt.log 2>&1 ||
		{ tail -n 30 /tmp/apt.log && false; }' "$@"
}

if [ "${1:-}" = --keep ]; then
	root=$(realpath -m "${2:?--keep needs a folder}")
	shift 2
else
	# /tmp may forbid devices and setuid programs.
	root=$(mktemp -d /var/tmp/aiectr-root.XXXXXX)
	chmod 755 "$root"
	trap '"${sudo[@]}" rm -rf --one-file-system "$root"' EXIT
fi
cd "$(dirname "$0")/../.." || exit

if [ -z "$(ls -A "$root" 2>/dev/null)" ]; then
	make_root
elif [ "$root" = / ] || [ ! -d "$root/home/user" ] || [ ! -d "$root/etc/sudoers.d" ]; then
	echo "$root is neither empty nor a root that a trial has made." >&2
	exit 2
fi
