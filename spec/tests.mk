# make test, make soak and make fuzz.

tests_under = $(call files_under,$1,\( -name '*_test.c' -o -name '*_spec.lua' -o -name '*.test.ts' \))
SOAKS = $(call tests_under,spec/soak)
# These run a second time, on the objects of the page's module, except those that need physics, which a page lacks.
NEED_PHYSICS := $(patsubst %,spec/%_spec.lua,edit/fair_shares edit/moving edit/players_joints tools/contraptions tools/driven tools/grab)
SHARED_SPECS = $(call files_under,$(addprefix spec/,tools library edit play plots api sandbox),-name '*_spec.lua')
IN_MODULE = $(filter-out $(NEED_PHYSICS),$(SHARED_SPECS)) \
  $(patsubst %,spec/host/%_test.c,math solid index value)
TESTS = $(or $(ONLY),$(filter-out $(SOAKS),$(call tests_under,spec examples)) $(IN_MODULE:%=wasm/%))
FUZZERS = $(patsubst %.c,build/fuzz/%,$(or $(ONLY),$(wildcard spec/fuzz/*_fuzz.c)))
FUZZ_SECONDS ?= 60

test:
	@vendor/packages install build test deb
	@$(AGAIN) test-programs
	@BUILD=$(BUILD) spec/run $(TESTS)

test-programs: $(if $(filter-out %.c,$(TESTS)),$(BLOCKYARD)) $(patsubst %.ts,$(BUILD)/%.mjs,$(filter %.ts,$(TESTS))) \
  $(addprefix $(BUILD)/,$(patsubst %.c,%,$(patsubst wasm/%.c,wasm/%.wasm,$(filter %.c,$(TESTS))))) \
  $(if $(filter wasm/%,$(TESTS)),$(BUILD)/spec/module/run_wasi.mjs $(WASM)/spec/module/specs_wasm.wasm)

$(WASM)/spec/%.wasm: $(WASM)/spec/%.o $(WASM)/test_assets.o $(WASM_RUNTIME)
	$(link_wasm)
	$(shrink_wasm)

$(WASM)/spec/module/specs_wasm.wasm: $(patsubst %,$(WASM)/runtime/cli/%.o,source spec/case spec/compile_cache spec/report)

TEST_ASSETS := $(filter-out page/%,$(ASSETS))
$(WASM)/test_assets.o: $(call paths_of,$(TEST_ASSETS)) make/embed | $(WASM)/include
	$(call embed_in_wasm,$(TEST_ASSETS))

.PRECIOUS: $(WASM)/%.o

# The tests must pass on Debian 12's Node, which lacks globals and methods that a newer one has.
OLDEST_NODE := $(abspath build/oldest-node)
test-oldest-node: $(OLDEST_NODE)/bin/node
	@PATH="$(OLDEST_NODE)/bin:$$PATH" $(MAKE) test

$(OLDEST_NODE)/bin/node:
	@command -v micromamba > /dev/null || { echo "This needs micromamba, to install Node 18." >&2; false; }
	micromamba create --quiet --yes --prefix $(OLDEST_NODE) --channel conda-forge nodejs=18

soak:
	@$(MAKE) test VERBOSE=1 SUITE_SECONDS=14400 ONLY='$(or $(ONLY),$(SOAKS))'

# Each spec/fuzz/NAME_fuzz.c defines LLVMFuzzerTestOneInput, and starts from the files in spec/fuzz/NAME_fuzz/, if any.
# Leaks are looked for once, at the end: looking after each input makes the targets that hold a Lua state crawl.
fuzz:
	@vendor/packages install build fuzz
	@$(AGAIN) $(FUZZERS) BUILD=build/fuzz CC=clang CXX=clang++ LDFLAGS=-fsanitize=fuzzer \
	  CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	$(foreach fuzzer,$(FUZZERS),mkdir -p $(fuzzer).corpus && $(fuzzer) -max_total_time=$(FUZZ_SECONDS) -detect_leaks=0 \
	  -len_control=0 -artifact_prefix=$(fuzzer). $(fuzzer).corpus $(wildcard $(fuzzer:build/fuzz/%=%)/) &&) true

.PHONY: test test-programs test-oldest-node soak fuzz
