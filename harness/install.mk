# Gathers the tree that `make install` copies. Every path in it is relative, so it can be moved.

STAGE := $(BUILD)/obj/stage
STAGED_CASES := $(BUILD)/obj/installed-cases
KIT := share/h5clinic/kit
KIT_FILES := harness/cases.mk harness/find-stack cases/support $(addprefix cases/,$(CASE_NAMES))

.PHONY: stage

# The cases are compiled again, so that their debug information leads to the installed sources.
# Libraries that `make setup` fetched for the driver go along, since the checkout may not stay.
# The manual's links are led to the installed files, or become plain names where there are none.
stage: all
	@+$(MAKE) --no-print-directory -f harness/cases.mk catalogue CATALOGUE=$(STAGED_CASES) \
		STACK=$(STACK) SOURCES_SEEN_AS=../../../$(KIT)
	@rm -rf $(STAGE) && mkdir -p $(STAGE)/$(KIT) $(STAGE)/libexec/h5clinic $(STAGE)/$(RUNTIME)
	@tar -C $(BUILD) --dereference --exclude=$(KIT) -cf - bin lib/h5clinic share | tar -C $(STAGE) -xf -
	@cp -rL --parents $(KIT_FILES) $(STAGE)/$(KIT)
	@cd $(STAGED_CASES) && cp --parents stack.ini $(addsuffix /broken,$(CASE_NAMES)) \
		$(addsuffix /fixed,$(CASE_NAMES)) "$$OLDPWD"/$(STAGE)/libexec/h5clinic
	@sed -i 's|^cases=.*|cases=../../$(KIT)/cases|' $(STAGE)/libexec/h5clinic/stack.ini
	@cp --remove-destination reports/*.schema.json $(STAGE)/share/h5clinic
	@mkdir -p $(STAGE)/share/doc/h5clinic && cp -r README.md CHANGELOG.md docs $(STAGE)/share/doc/h5clinic
	@sed -Ei -e 's|\]\(\.\./cases/|](/kit/cases/|g; s|\]\(\.\./reports/|](/|g' \
		-e 's|\[([^]]*)\]\(\.\./[^)]*\)|\1|g; s|\]\(/|](../../../h5clinic/|g' \
		$(STAGE)/share/doc/h5clinic/docs/*.md
	@ldd $(BUILD)/bin/h5clinic | awk -v tools=$(call quote,$(abspath $(DEPS))/tools/) \
		'index($$3, tools) == 1 { print $$3 }' | xargs -r cp -Lt $(STAGE)/$(RUNTIME)
	@! grep -qF $(call quote,prefix=$(CURDIR)/) $(STACK_INI) || echo 'note: the cases use the stack' \
		'in $(call stack_value,prefix); keep that folder, or run h5clinic check --stack PREFIX'
