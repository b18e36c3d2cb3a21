obj-m := aiectr.o
aiectr-y := $(addprefix kernel/, budget.o chardev.o copy.o device.o discovery.o ioctl.o mmio.o)
aiectr-y += $(addprefix kernel/, module.o pace.o partition.o poller.o ring.o session.o sysfs.o)
aiectr-y += $(addprefix kernel/, sysfs_tiles.o topology.o worker.o)
aiectr-y += $(addprefix kernel/engine/, access.o arming.o chip.o events.o geometry.o inspect.o)
aiectr-y += $(addprefix kernel/engine/, layout.o program.o request.o resource.o sample.o allocator.o)
aiectr-y += kernel/engine/cores.o kernel/engine/tick.o
aiectr-$(CONFIG_PERF_EVENTS) += $(addprefix kernel/, pmu.o pmu_event.o pmu_sysfs.o)

ccflags-y := -I$(src)/include
