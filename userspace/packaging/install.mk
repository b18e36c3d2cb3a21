# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The targets that install and pack. The top-level Makefile includes this; see docs/install.md.

.PHONY: install uninstall modules_install dist deb

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
UDEVDIR ?= $(PREFIX)/lib/udev/rules.d
UNITDIR ?= $(PREFIX)/lib/systemd/system
INSTALL_MOD_PATH ?= $(DESTDIR)
LDCONFIG ?= /sbin/ldconfig
DEPMOD ?= /sbin/depmod

PACKAGING := userspace/packaging
VERSION := $(shell sed -n 's/^.define AIECTR_VERSION "\(.*\)"/\1/p' include/aiectr.h)
DATADIR = $(PREFIX)/share/aiectr
DOCDIR = $(PREFIX)/share/doc/aiectr
MANDIR = $(PREFIX)/share/man
EXAMPLE_FILES = $(shell find docs/examples -type f)

# The one list of what is installed. To install, $(1) is put; to uninstall, take.
# Its arguments are the file, where it goes, and its mode if that is not 644.
# The command looks for the interposer from where it is itself, so LIBDIR does not move that.
define installed_files
$(call $(1),$(BUILD)/aiectr,$(PREFIX)/bin/aiectr,755)
$(call $(1),$(BUILD)/libaiectr-preload.so,$(PREFIX)/lib/aiectr/libaiectr-preload.so,755)
$(call $(1),$(BUILD)/$(SONAME),$(LIBDIR)/libaiectr.so.$(VERSION),755)
$(call $(1)_link,libaiectr.so.$(VERSION),$(LIBDIR)/$(SONAME))
$(call $(1)_link,$(SONAME),$(LIBDIR)/libaiectr.so)
$(call $(1),$(BUILD)/libaiectr.a,$(LIBDIR)/libaiectr.a)
$(call $(1)_filled,$(PACKAGING)/aiectr.pc.in,$(LIBDIR)/pkgconfig/aiectr.pc)
$(call $(1)_filled,userspace/cli/aiectr-follow.service,$(UNITDIR)/aiectr-follow.service)
$(call $(1),$(PACKAGING)/60-aiectr.rules,$(UDEVDIR)/60-aiectr.rules)
$(call $(1),userspace/cli/aiectr.bash,$(PREFIX)/share/bash-completion/completions/aiectr)
$(call each,$(1),$(wildcard include/*.h),%,$(PREFIX))
$(call each,$(1),$(METRIC_SETS),userspace/%,$(DATADIR))
$(call each,$(1),dts/aiectr-mmio.dtso $(wildcard dts/*.yaml),%,$(DATADIR))
$(call each,$(1),$(filter %.sh,$(EXAMPLE_FILES)),docs/%,$(DATADIR),755)
$(call each,$(1),$(filter-out %.sh,$(EXAMPLE_FILES)),docs/%,$(DATADIR))
$(call each,$(1),README.md LICENSE $(wildcard docs/*.md docs/*.png docs/ABI/*),%,$(DOCDIR))
$(call $(1)_link,../../../aiectr/examples,$(DOCDIR)/docs/examples)
$(foreach n,1 3 4 5 7 8,$(call each,$(1),$(wildcard docs/man/*.$(n)),docs/man/%,$(MANDIR)/man$(n)))
endef

define newline


endef

# each ACTION,FILES,PATTERN,FOLDER[,MODE]: in FOLDER, a file is named by what % matches.
each = $(foreach file,$(2),$(call $(1),$(file),$(4)/$(patsubst $(3),%,$(file)),$(5))$(newline))
staged = '$(subst ','\'',$(DESTDIR)$(1))'
fill = -e 's|$(1)|$(subst ','\'',$(subst &,\&,$(subst |,\|,$(2))))|'

space := $() $()
comma := ,
pc_path = $(subst $(space),\\$(space),$(1))
# Outside /usr, the loader may not know where the library is.
RPATH = $(if $(filter /usr,$(PREFIX:/=)),, -Wl$(comma)-rpath$(comma)$${libdir})
# Requires.private would make every user of the shared library install the development files of these.
STATIC_LIBS = $(shell $(PKG_CONFIG) --static --libs-only-l $(PACKAGES)) $(OTHER_LIBS)

put = @install -D -m $(or $(3),644) -T $(1) $(call staged,$(2))
put_link = @ln -sfT $(1) $(call staged,$(2))
put_filled = $(call put,$(1),$(2)) && sed -i $(call fill,@VERSION@,$(VERSION)) \
	$(call fill,@PREFIX@,$(call pc_path,$(PREFIX))) $(call fill,@LIBDIR@,$(call pc_path,$(LIBDIR))) \
	$(call fill,@RPATH@,$(RPATH)) $(call fill,^ExecStart=aiectr,ExecStart="$(PREFIX)/bin/aiectr") \
	$(call fill,@STATIC_LIBS@,$(STATIC_LIBS)) $(call staged,$(2))
take = @rm -f $(call staged,$(2))
take_link = $(take)
take_filled = $(take)

check_folders = $(foreach name,PREFIX LIBDIR UDEVDIR UNITDIR,$(if $(filter /%,$(firstword $($(name)))),, \
	$(error $(name) must be an absolute path, not '$($(name))')))
tell_the_loader = $(if $(DESTDIR),,@[ "$$(id -u)" != 0 ] || $(LDCONFIG))

install: all
	$(check_folders)
	$(call installed_files,put)
	$(tell_the_loader)
	@echo Installed aiectr $(VERSION) in $(call staged,$(PREFIX))

# A file that somebody else has put in our folders stays, and so does its folder.
uninstall:
	$(check_folders)
	$(call installed_files,take)
	@for folder in $(call staged,$(DATADIR)) $(call staged,$(DOCDIR)) $(call staged,$(PREFIX)/lib/aiectr); do \
		[ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete || exit; \
	done
	$(tell_the_loader)
	@echo Removed aiectr $(VERSION) from $(call staged,$(PREFIX))

# Kbuild leaves depmod out where there is no System.map, as in a package of headers.
modules_install: modules
	+$(KBUILD) INSTALL_MOD_PATH='$(INSTALL_MOD_PATH)' modules_install
	$(if $(INSTALL_MOD_PATH)$(MODLIB),,$(DEPMOD) \
		"$$(/sbin/modinfo -F vermagic $(BUILD)/aiectr.ko | cut -d' ' -f1)")

dist:
	@$(PACKAGING)/make-dist $(BUILD)/aiectr-$(VERSION).tar.gz

deb: dist
	@$(PACKAGING)/make-deb $(BUILD)/aiectr-$(VERSION).tar.gz $(BUILD)/deb $(DEB_ARCHS)
