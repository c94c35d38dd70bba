# The runtime as a WebAssembly module, for the page. Its objects are in $(WASM), and its libraries are compiled from
# their sources, which vendor/sources gets. MODULE_LDFLAGS= keeps the names of functions, for stack traces and profiles.

MODULE := $(BUILD)/page/runtime.wasm
WASM := $(BUILD)/wasm
LIBRARY_SOURCES ?= build/sources
export WASI_SYSROOT ?= $(if $(BREW),$(BREW)/share/wasi-sysroot,/usr)
export WASM_CC ?= $(if $(BREW),$(BREW)/opt/llvm/bin/)clang
MODULE_CFLAGS ?= -Os
MODULE_LDFLAGS ?= -Wl,--strip-all
WASM_TARGET := --target=wasm32-wasi --sysroot=$(WASI_SYSROOT) -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
# Clang 14 can move the load of a vector's lane past a later store to its address. So it may make no vectors of its own:
# they are only where we wrote them, in math/ and index/, whose tests run on the module's objects too.
wasm_cc = $(WASM_CC) $(WASM_TARGET) $(MODULE_CFLAGS) -fno-vectorize -fno-slp-vectorize
WASM_FLAGS := -std=c11 -D_GNU_SOURCE -D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_PROCESS_CLOCKS \
  -ffp-contract=off -ftls-model=local-exec -Iruntime \
  $(addprefix -isystem ,$(WASM)/include $(WASM)/include/msgpack \
  $(addprefix $(LIBRARY_SOURCES)/,lua/src utf8proc jansson/src msgpack/include))
WASM_OWN_FLAGS := $(WASM_FLAGS) -DCGLM_ALL_UNALIGNED -Wall -Wextra

LUA_PARTS := api auxlib baselib code corolib ctype debug do dump func gc lex mathlib mem object opcodes oslib parser \
  state string strlib table tablib tm undump utf8lib vm zio
JANSSON_PARTS := dump error hashtable hashtable_seed load memory pack_unpack strbuffer strconv utf value
WASM_LIBRARIES := $(patsubst %,$(WASM)/libraries/%.o,$(LUA_PARTS:%=lua/src/l%) $(JANSSON_PARTS:%=jansson/src/%) \
  utf8proc/utf8proc $(addprefix msgpack/src/,objectc unpack zone))

SHARED_LAYERS := $(addprefix runtime/,base math index world edit lua process pack play api wire host)
wasm_objects = $(patsubst %,$(WASM)/%.o,$(basename $(filter-out %_native.c,$(call files_under,$1,-name '*.[cs]'))))
WASM_RUNTIME := $(call wasm_objects,$(SHARED_LAYERS)) $(WASM_LIBRARIES)

# The stack lies below the data, so that running out of it traps and overwrites nothing. Lua's deepest recursion
# takes 2 MB of it, and what is never touched takes no memory. The linker drops what no export leads to.
# Without -O0, clang would run any wasm-opt that is installed, which refuses our exceptions.
link_wasm = $(wasm_cc) -O0 -Wl,--stack-first,-z,stack-size=4194304 $(MODULE_LDFLAGS) $^ \
  -lwasi-emulated-process-clocks -o $@

# These passes of wasm-opt take 16 kB off the download. Its own -Os would also inline, which makes the frames on a
# browser's small stack larger, and cut the data into pieces that compress worse. WASM_OPT=true skips the step.
WASM_OPT ?= wasm-opt
WASM_FEATURES := simd bulk-memory nontrapping-float-to-int sign-ext exception-handling mutable-globals reference-types
WASM_PASSES := duplicate-function-elimination dce remove-unused-brs remove-unused-names optimize-instructions precompute \
  code-pushing simplify-locals-nostructure vacuum reorder-locals remove-unused-brs coalesce-locals simplify-locals vacuum \
  reorder-locals coalesce-locals reorder-locals vacuum code-folding merge-blocks remove-unused-brs remove-unused-names \
  merge-blocks precompute optimize-instructions rse vacuum duplicate-function-elimination generate-stack-ir optimize-stack-ir
shrink_wasm = $(WASM_OPT) $@ $(if $(MODULE_LDFLAGS),,-g) -ol 2 -s 1 $(WASM_FEATURES:%=--enable-%) $(WASM_PASSES:%=--%) -o $@

# The tests in WebAssembly run both sides, so a file that asks which side it is on has a second object for the page.
ASKS_SIDE := $(patsubst %.c,$(WASM)/%.o,$(shell grep -rlF --include='*.c' 'script_side()' $(SHARED_LAYERS)))
PAGE_RUNTIME := $(foreach object,$(WASM_RUNTIME),$(if $(filter $(object),$(ASKS_SIDE)),$(object:.o=.page.o),$(object)))

$(MODULE): $(call wasm_objects,runtime/page) $(WASM)/assets.o $(PAGE_RUNTIME)
	@mkdir -p $(@D)
	$(link_wasm) -mexec-model=reactor
	$(shrink_wasm)

$(WASM)/%.o: %.c make/module.mk | $(WASM)/include
	@mkdir -p $(@D)
	$(wasm_cc) $(WASM_OWN_FLAGS) -MMD -MP -c $< -o $@

$(WASM)/%.page.o: %.c make/module.mk | $(WASM)/include
	@mkdir -p $(@D)
	$(wasm_cc) $(WASM_OWN_FLAGS) -DPAGE_ALONE -MMD -MP -c $< -o $@

$(WASM)/%.o: %.s | $(BUILD)/.packages
	@mkdir -p $(@D)
	$(WASM_CC) --target=wasm32-wasi -mexception-handling -c $< -o $@

# The module is compiled for size, to keep the page's download small. Lua itself and the geometry are compiled for
# speed, and what is seldom the slow part for the very least size.
objects_in = $(foreach folder,$1,$(WASM)/$(folder)/%.o)
$(call objects_in,libraries/lua $(addprefix runtime/,base math index page)): MODULE_CFLAGS += -O2
$(patsubst %,$(WASM)/libraries/lua/src/l%.o,auxlib code debug dump lex oslib parser undump utf8lib): MODULE_CFLAGS += -Os
$(call objects_in,libraries/jansson $(addprefix runtime/,lua/translate pack process play wire/programs wire/events \
  api/services api/tool api/luau api/controls api/remotes)): MODULE_CFLAGS += -Oz

embed_in_wasm = make/embed $1 > $(@:.o=.c) && CCACHE_DISABLE=1 $(wasm_cc) $(WASM_FLAGS) -c $(@:.o=.c) -o $@

PAGE_LUA := $(call files_under,$(SHARED_LAYERS) runtime/page,-name '*.lua' ! -path '*/sim/*' \
  ! -name data_store.lua ! -name regenerate.lua) \
  $(shell awk -f make/tool_files.awk tools.lua)
$(WASM)/assets.o: $(PAGE_LUA:%=$(WASM)/stripped/%) make/embed | $(WASM)/include
	@$(call embed_in_wasm,$(foreach file,$(PAGE_LUA),$(file)=$(WASM)/stripped/$(file)))

$(WASM)/stripped/%.lua: %.lua make/strip_lua.awk
	@mkdir -p $(@D)
	@awk -f make/strip_lua.awk $< > $@

$(WASM)/libraries/%.o: make/module.mk $(addprefix runtime/lua/,port.h sampler.h unwind.h) | $(WASM)/include
	@mkdir -p $(@D)
	$(wasm_cc) $(WASM_FLAGS) -w $(LIBRARY_FLAGS) $(JAMS_IN:%=-DJAMS_IN='"%"') -c $(LIBRARY_SOURCES)/$*.c -o $@

# utf8proc is compiled in a folder where it finds our form of its tables, which makes the download 43 kB smaller.
$(WASM)/libraries/utf8proc/utf8proc.o: $(wildcard make/unicode/*) make/module.mk | $(WASM)/include
	@mkdir -p $(@D) && cp $(LIBRARY_SOURCES)/utf8proc/utf8proc.c make/unicode/utf8proc_data.c $(@D)
	$(CC) -isystem $(LIBRARY_SOURCES)/utf8proc make/unicode/columns.c -o $(@D)/columns && $(@D)/columns > $(@D)/columns.h
	$(wasm_cc) $(WASM_FLAGS) -w -DORIGINAL_TABLES='"$(abspath $(LIBRARY_SOURCES))/utf8proc/utf8proc_data.c"' \
	  -c $(@D)/utf8proc.c -o $@

$(WASM)/libraries/lua/%: LIBRARY_FLAGS = -include runtime/lua/port.h -DLUA_COMPAT_5_3
$(WASM)/libraries/lua/src/ltable.o: JAMS_IN = luaH_newkey
$(WASM)/libraries/lua/src/lgc.o: JAMS_IN = traverseephemeron
$(WASM)/libraries/jansson/%: LIBRARY_FLAGS = -DHAVE_STDINT_H -DHAVE_UNISTD_H -DHAVE_SYS_TIME_H -DHAVE_GETTIMEOFDAY

# These are the headers that the libraries' own builds would make. Three need only exist.
$(WASM)/include: | $(BUILD)/.packages
	@vendor/packages check build && vendor/sources $(LIBRARY_SOURCES)
	@mkdir -p $@.new/msgpack && touch $(addprefix $@.new/,setjmp.h lua5.4-deb-multiarch.h jansson_private_config.h)
	@sed -e 's/@json_inline@/inline/; s/@json_have_long_long@/1/; s/@json_[a-z_]*@/0/' \
	  $(LIBRARY_SOURCES)/jansson/src/jansson_config.h.in > $@.new/jansson_config.h
	@for name in sysdep pack_template; do sed -e 's/@MSGPACK_ENDIAN_LITTLE_BYTE@/1/; s/@MSGPACK_ENDIAN_BIG_BYTE@/0/' \
	  $(LIBRARY_SOURCES)/msgpack/cmake/$$name.h.in > $@.new/msgpack/$$name.h || exit; done
	@mv $@.new $@
