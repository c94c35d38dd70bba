# make lint and make format. A C file is checked again only when it or one of its headers has changed.

LINT_TOOLS ?= vendor/lint-tools
CODE := $(or $(ONLY),$(wildcard tools.lua *.json make/*.ts make/*.c) \
  $(call files_under,runtime scripts rooms examples client spec bench,! -path '*/node_modules/*'))
C_CODE := $(filter %.c %.h %.cpp,$(CODE))
LUA_CODE := $(filter %.lua,$(CODE))
WEB_CODE := $(filter %.ts %.css %.json,$(CODE))

lint:
	@vendor/packages install build lint
	@$(AGAIN) -k lint-layers $(if $(C_CODE),lint-c) $(if $(LUA_CODE),lint-lua) $(if $(WEB_CODE),lint-web) \
	  $(if $(filter-out spec/% %_spec.lua,$(LUA_CODE)),lint-lua-types)

lint-layers: $(BUILD)/runtime/physics/engine.o $(patsubst %.c,$(BUILD)/%.o,$(call files_under,runtime,-name '*.c' ! -name '*_wasm.c'))
	@nm -A -g $^ > $(BUILD)/symbols.txt
	@awk -f make/layers.awk $(call files_under,runtime,-name '*.[ch]') $(BUILD)/symbols.txt

lint-c: $(patsubst %,$(BUILD)/lint/%.ok,$(filter %.c runtime/%.cpp bench/physics/%.cpp,$(C_CODE)))
	@clang-format --dry-run --Werror $(C_CODE)

$(BUILD)/lint/%.c.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(HOST_FLAGS) -fno-caret-diagnostics
	@touch $@

$(BUILD)/lint/%.cpp.ok: %.cpp .clang-tidy
	@mkdir -p $(@D)
	@$(CXX) $(ENGINE_FLAGS) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(ENGINE_FLAGS) -fno-caret-diagnostics
	@touch $@

$(BUILD)/lint/%_wasm.c.ok: %_wasm.c .clang-tidy | $(WASM)/include
	@mkdir -p $(@D)
	@$(wasm_cc) $(WASM_OWN_FLAGS) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(WASM_TARGET) $(WASM_OWN_FLAGS) -fno-caret-diagnostics
	@touch $@

lint-lua: vendor/node_modules/.all
	@luacheck --quiet --no-color --formatter plain $(LUA_CODE)
	@node_modules/.bin/stylua --check $(LUA_CODE)

check_types = $(LINT_TOOLS)/bin/lua-language-server --check=$1 --checklevel=Warning --logpath=$(BUILD)/lint/log \
  --metapath=$(BUILD)/lint/meta > $(BUILD)/lint/types.log || \
  { tr '\r' '\n' < $(BUILD)/lint/types.log | grep -Ev '^ *$$|^Initializing|^[>= ]*[0-9]+/[0-9]+'; false; }

# It always reads the whole project, as a file's types come from those that it requires. A new pack checks the
# template and the API's definitions themselves.
lint-lua-types: $(LINT_TOOLS)/bin/lua-language-server $(BLOCKYARD)
	@rm -rf $(BUILD)/lint/sample && $(BLOCKYARD) new $(BUILD)/lint/sample > /dev/null
	@mkdir -p build/types && cp $(BUILD)/lint/sample/.types/* build/types
	@$(call check_types,.)
	@$(call check_types,$(BUILD)/lint/sample)

lint-web: vendor/node_modules/.all
	@node_modules/.bin/biome check --error-on-warnings --no-errors-on-unmatched $(WEB_CODE)
	@node_modules/.bin/tsc

format: vendor/node_modules/.all
	$(if $(C_CODE),@clang-format -i $(C_CODE))
	$(if $(LUA_CODE),@node_modules/.bin/stylua $(LUA_CODE))
	$(if $(WEB_CODE),@node_modules/.bin/biome check --write --no-errors-on-unmatched $(WEB_CODE))

$(LINT_TOOLS)/bin/lua-language-server: vendor/lint-tools.yml
	@command -v micromamba > /dev/null || { echo "Linting Lua needs micromamba, to install $<." >&2; false; }
	micromamba create --quiet --yes --prefix $(abspath $(LINT_TOOLS)) --file $<
	@touch $@

.PHONY: lint lint-layers lint-c lint-lua lint-lua-types lint-web format
