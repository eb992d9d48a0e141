# Builds h5clinic. Run it through the Makefile at the top.

BUILD ?= build
CASES ?= cases
CATALOGUE ?= $(BUILD)/libexec/h5clinic
CFLAGS ?= -O2 -g

# Debian gives MPICH's tools a suffix, since another MPI may own the plain names.
prefer = $(if $(shell command -v $(1)),$(1),$(2))
MPICC ?= $(call prefer,mpicc.mpich,mpicc)
MPIEXEC ?= $(call prefer,mpiexec.mpich,mpiexec)
HDF5_PKG ?= $(if $(shell pkg-config --exists hdf5-mpich && echo yes),hdf5-mpich,hdf5)

require = $(if $(shell $(1) >/dev/null 2>&1 && echo yes),,$(error $(2); run make setup$(3)))
$(call require,pkg-config --exists glib-2.0 jansson libdw,GLib or Jansson or libdw is missing)
$(call require,$(MPICC) -show,the MPI compiler $(MPICC) was not found, or set MPICC)
$(call require,pkg-config --exists $(HDF5_PKG),pkg-config has no $(HDF5_PKG), or set HDF5_PKG)

# Other people's headers are not held to our warnings.
system_includes = $(patsubst -I%,-isystem %,$(filter -I%,$(1)))
MPI_INCLUDES := $(call system_includes,$(shell $(MPICC) -show))
MPI_LIBS := $(filter -L% -l% -Wl%,$(shell $(MPICC) -show))
STACK_INCLUDES := $(call system_includes,$(shell pkg-config --cflags $(HDF5_PKG))) $(MPI_INCLUDES)
STACK_LIBS := $(shell pkg-config --libs $(HDF5_PKG)) $(MPI_LIBS)
DRIVER_INCLUDES := $(call system_includes,$(shell pkg-config --cflags glib-2.0 jansson libdw))
DRIVER_LIBS := $(shell pkg-config --libs glib-2.0 jansson libdw)
IS_PARALLEL := $(if $(shell $(CC) $(STACK_INCLUDES) -E -dM -include H5pubconf.h -x c /dev/null \
	| grep -w H5_HAVE_PARALLEL),true,false)

LANGUAGE = -std=c11 -D_GNU_SOURCE -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes $(WERROR)
COMPILE = $(CC) $(LANGUAGE) -MMD -MP $(CPPFLAGS) $(CFLAGS)

sources = $(wildcard $(addsuffix /*.c,$(addprefix harness/,$(1))))
objects = $(patsubst harness/%.c,$(BUILD)/obj/$(1)/%.o,$(2))

ENGINE := $(call objects,driver,$(call sources,trace model rules report launch catalogue))
LIBRARIES := $(BUILD)/lib/h5clinic
STACK_INI := $(CATALOGUE)/stack.ini
CASE_NAMES := $(patsubst $(CASES)/%/case.ini,%,$(wildcard $(CASES)/*/case.ini))

.PHONY: all catalogue tests always
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/bin/h5clinic $(LIBRARIES)/libraries.supp catalogue \
	$(patsubst %,$(LIBRARIES)/libh5clinic-%.so,probe yield faults)
	@:

# Prints what is being made, and makes its folder. V=1 shows the commands.
announce = @mkdir -p $(@D)$(if $(V),,; echo '  build $@')
Q = $(if $(V),,@)

# The driver, which links neither HDF5 nor MPI.

$(BUILD)/obj/driver/%.o: harness/%.c
	$(announce)
	$(Q)$(COMPILE) -Iharness $(DRIVER_INCLUDES) -c $< -o $@

$(BUILD)/bin/h5clinic: $(ENGINE) $(call objects,driver,$(call sources,cli))
	$(announce)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(DRIVER_LIBS) -o $@

# The libraries that are loaded into ranks, which link only libc.

$(BUILD)/obj/preload/%.o: harness/%.c $(STACK_INI)
	$(announce)
	$(Q)$(COMPILE) -Iharness $(MPI_INCLUDES) -fPIC -fvisibility=hidden -c $< -o $@

$(LIBRARIES)/libh5clinic-probe.so: \
	$(call objects,preload,$(call sources,probe) harness/trace/calls.c harness/trace/process.c)
$(LIBRARIES)/libh5clinic-yield.so: $(call objects,preload,$(call sources,yield) harness/probe/symbols.c)
$(LIBRARIES)/libh5clinic-faults.so: $(call objects,preload,$(call sources,faults) harness/probe/symbols.c)
$(LIBRARIES)/%.so:
	$(announce)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-z,defs $^ -o $@

$(LIBRARIES)/%.supp: fixtures/%.supp
	$(announce)
	$(Q)cp $< $@

# The cases. stack.ini is rewritten only when the stack changes, which then rebuilds them.

$(STACK_INI): always
	@mkdir -p $(@D)
	@printf '%s\n' '[stack]' "cases=$$(realpath -s --relative-to=$(@D) $(CASES))" \
		'launcher=$(MPIEXEC)' 'parallel=$(IS_PARALLEL)' 'flags=$(STACK_INCLUDES) $(STACK_LIBS)' >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

catalogue: $(STACK_INI) $(if $(filter true,$(IS_PARALLEL)),\
	$(foreach name,$(CASE_NAMES),$(CATALOGUE)/$(name)/broken $(CATALOGUE)/$(name)/fixed))
	@:

# Without optimisation, so that every call stays on its own line.
COMPILE_PROGRAM = $(COMPILE) -g -O0 $(STACK_INCLUDES)
SUPPORT := $(patsubst cases/%.c,$(CATALOGUE)/%.o,$(wildcard cases/support/*.c))

$(SUPPORT): $(CATALOGUE)/%.o: cases/%.c $(STACK_INI)
	$(announce)
	$(Q)$(COMPILE_PROGRAM) -Icases -c $< -o $@

$(CATALOGUE)/%.o: $(CASES)/%.c $(STACK_INI)
	$(announce)
	$(Q)$(COMPILE_PROGRAM) -Icases -c $< -o $@

define variant_rule
$(CATALOGUE)/%/$(1): $(CATALOGUE)/%/main.o $(CATALOGUE)/%/$(1).o $(SUPPORT)
	$$(announce)
	$$(Q)$$(CC) $$(LDFLAGS) $$^ $$(STACK_LIBS) -o $$@
endef
$(foreach variant,broken fixed,$(eval $(call variant_rule,$(variant))))

include harness/tests/tests.mk harness/lint.mk
-include $(wildcard $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d $(CATALOGUE)/*/*.d)
