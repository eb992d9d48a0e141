# The fuzz targets, and the driver once more with libFuzzer's coverage, ASan and UBSan.

FUZZ := $(BUILD)/obj/fuzz
FUZZ_CC ?= clang
FUZZ_SOURCES := $(call sources,tests/fuzz)
FUZZERS ?= $(filter-out fuzz,$(basename $(notdir $(FUZZ_SOURCES))))
FUZZ_SECONDS ?= 60
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: fuzz

# Without Clang they are still compiled, so that they keep up with the code.
tests: $(call objects,test,$(FUZZ_SOURCES))

fuzz: all $(BUILD)/tests/scenarios $(addprefix $(FUZZ)/fuzz-,$(FUZZERS))
	@harness/tests/fuzz/run $(BUILD) $(FUZZ_SECONDS) $(FUZZERS)

# The C library's obstack macros align an address by adding it to a null pointer.
$(FUZZ)/model/model.o: SANITIZE += -fno-sanitize=pointer-overflow

$(FUZZ)/%.o: harness/%.c
	$(announce)
	$(Q)$(FUZZ_CC) $(filter-out -W%,$(LANGUAGE)) -MMD -MP $(SANITIZE) -fsanitize=fuzzer-no-link -Iharness \
		$(DRIVER_INCLUDES) -c $< -o $@

$(FUZZ)/fuzz-%: $(FUZZ)/tests/fuzz/%.o $(FUZZ)/tests/fuzz/fuzz.o $(FUZZ)/tests/unit/fake_job.o \
	$(patsubst $(COMMON)/obj/driver/%,$(FUZZ)/%,$(ENGINE))
	$(announce)
	$(Q)$(FUZZ_CC) $(SANITIZE) -fsanitize=fuzzer $^ $(DRIVER_LIBS) -o $@
