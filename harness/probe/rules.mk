# The probe carries its own unwinder. A libgcc_s that it loaded would stand in for the newer one
# that a Python package may bring.
$(LIBRARIES)/libh5clinic-probe.so: private override LDFLAGS += -static-libgcc
$(LIBRARIES)/libh5clinic-probe.so: $(COMMON)/obj/preload/probe/whole.o

# One translation unit, for the sake of wrappers.c. Link-time optimisation would do the same, but
# not with every site's compiler and linker.
PROBE_SOURCES := $(call sources,probe) $(addprefix harness/trace/,calls.c libraries.c process.c)

$(COMMON)/obj/preload/probe/whole.o: $(PROBE_SOURCES)
	$(announce)
	$(Q)printf '#include "%s"\n' $(PROBE_SOURCES:harness/%=%) >$(@:.o=.c)
	$(Q)$(COMPILE_PRELOAD) -c $(@:.o=.c) -o $@

# What `h5clinic link-flags` names. Without debug information, lest it pass for the user's code.

all: $(LIBRARIES)/h5clinic-linked.o $(LIBRARIES)/h5clinic-linked.options

LINKED_OBJECT := $(call objects,preload,harness/probe/linked/linked.c)
$(LINKED_OBJECT): private override CFLAGS += -g0 -fno-lto

$(LIBRARIES)/h5clinic-linked.o: $(LINKED_OBJECT)
	$(announce)
	$(Q)cp $< $@

$(LIBRARIES)/h5clinic-linked.options: harness/probe/linked/write-options \
	$(wildcard harness/trace/*.def harness/probe/*.*)
	$(announce)
	$(Q)$< $(CC) >$@
