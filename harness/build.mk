# Builds h5clinic. Run it through the Makefile at the top. A part that needs more than its folder's
# sources compiled says so in a rules.mk of its own.

.DEFAULT_GOAL := all
include harness/folders.mk
CATALOGUE ?= $(BUILD)/libexec/h5clinic
include harness/cases.mk

DRIVER_PACKAGES := 'glib-2.0 >= 2.74' jansson libdw
DRIVER_LIBS := $(shell pkg-config --silence-errors --libs $(DRIVER_PACKAGES))
$(if $(DRIVER_LIBS),,$(error pkg-config does not find all of $(DRIVER_PACKAGES); run make setup))

# Libraries outside the system's folders get a run path. An installed copy may carry its own.
RUNTIME := lib/h5clinic/runtime
comma := ,
run_paths = $(patsubst -L%,-Wl$(comma)-rpath$(comma)%,$(filter -L%,$(1)))
DRIVER_LIBS += -Wl,--allow-shlib-undefined $(if $(call run_paths,$(DRIVER_LIBS)),\
	-Wl$(comma)-rpath$(comma)'$$ORIGIN/../$(RUNTIME)' $(call run_paths,$(DRIVER_LIBS)))

# Other people's headers are not held to our warnings.
system_includes = $(patsubst -I%,-isystem %,$(filter -I%,$(1)))
DRIVER_INCLUDES := $(call system_includes,$(shell pkg-config --cflags $(DRIVER_PACKAGES)))
COMPILE = $(CC) $(LANGUAGE) -MMD -MP $(CPPFLAGS) $(CFLAGS)

sources = $(wildcard $(addsuffix /*.c,$(addprefix harness/,$(1))))
objects = $(patsubst harness/%.c,$(if $(filter driver preload,$(1)),$(COMMON),$(BUILD))/obj/$(1)/%.o,$(2))

ENGINE := $(call objects,driver,$(call sources,trace model rules report launch catalogue triage))
LIBRARIES := $(BUILD)/lib/h5clinic
SHARE := $(BUILD)/share/h5clinic

.PHONY: all tests always

all: $(BUILD)/bin/h5clinic $(LIBRARIES)/libraries.supp catalogue $(SHARE)/baselines $(SHARE)/kit \
	$(patsubst %,$(LIBRARIES)/libh5clinic-%.so,probe yield faults)
	@:

# The driver, which links neither HDF5 nor MPI.

$(COMMON)/obj/driver/%.o: harness/%.c
	$(announce)
	$(Q)$(COMPILE) -Iharness $(DRIVER_INCLUDES) -c $< -o $@

$(BUILD)/bin/h5clinic: $(ENGINE) $(call objects,driver,$(call sources,cli))
	$(announce)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(DRIVER_LIBS) -o $@

# The libraries that are loaded into ranks, which link only libc.

COMPILE_PRELOAD = $(COMPILE) -Iharness -fPIC -fno-plt -fvisibility=hidden

$(COMMON)/obj/preload/%.o: harness/%.c
	$(announce)
	$(Q)$(COMPILE_PRELOAD) -c $< -o $@

$(LIBRARIES)/libh5clinic-yield.so: $(call objects,preload,$(call sources,yield) harness/probe/symbols.c)
$(LIBRARIES)/libh5clinic-faults.so: $(call objects,preload,$(call sources,faults) harness/probe/symbols.c)
$(LIBRARIES)/%.so:
	$(announce)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-z,defs $^ -o $@

$(LIBRARIES)/%.supp: fixtures/%.supp
	$(announce)
	$(Q)cp $< $@

# The build tree is laid out like an installed one, with links in place of copies.

$(SHARE)/baselines: LINK = fixtures/baselines
$(SHARE)/kit: LINK = .
$(SHARE)/baselines $(SHARE)/kit:
	$(announce)
	$(Q)ln -sfnr $(LINK) $@

include harness/tests/tests.mk $(wildcard harness/*/rules.mk harness/tests/*/rules.mk)
include harness/install.mk harness/lint.mk
-include $(wildcard $(foreach tree,$(sort $(COMMON) $(BUILD)),\
	$(tree)/obj/*/*/*.d $(tree)/obj/*/*/*/*.d))
