# SPDX-License-Identifier: GPL-2.0-only OR MIT
obj-m := aiectr.o
aiectr-y := $(addprefix kernel/, chardev.o device.o discovery.o mmio.o module.o partition.o)
aiectr-y += $(addprefix kernel/, session.o sysfs.o topology.o worker.o)
aiectr-y += $(addprefix kernel/engine/, arming.o chip.o request.o sample.o tile.o)

ccflags-y := -I$(src)/include
