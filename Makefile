# make            builds build/blockyard
# make run        installs what is missing, builds, and serves ./world; ARGS go to `serve`
# make test       all tests, or ONLY='FILE...'; with SANITIZE=1, under ASan and UBSan
#                 wasm/FILE is a spec or a C test on the objects of the page's module
# make lint       all code, or ONLY='FILE...'; `make format` fixes the layout
# make install    under DESTDIR and PREFIX; also `make uninstall` and `make deb`
# make docs       writes docs/api.md again from the API's tables
# make adventure, doors, test-oldest-node, soak, fuzz, bench, pictures, setup, clean
# LUA_PACKAGE=NAME, with a BUILD of its own, builds with another Lua 5.4: a pkg-config name, or the path of a .pc file

ifdef SANITIZE
BUILD ?= build/sanitize
CFLAGS ?= -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
endif
BUILD ?= build
CFLAGS ?= -O2 -g
BLOCKYARD := $(BUILD)/blockyard
MAKEFLAGS += --no-print-directory
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# A second make sees the libraries that the first has just installed.
AGAIN = $(MAKE) -s $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

ifeq ($(shell uname),Darwin)
BREW := $(shell brew --prefix)
export LUA_MODULES ?= $(BREW)/share/lua/5.4
export CPATH := $(BREW)/include
export LIBRARY_PATH := $(BREW)/lib
PKG_CONFIG_SEARCH := $(BREW)/opt/lua@5.4/lib/pkgconfig
export PKG_CONFIG_PATH := $(PKG_CONFIG_SEARCH)
endif
export LUA_MODULES ?= /usr/share/lua/5.1

ask = $(shell PKG_CONFIG_PATH=$(PKG_CONFIG_SEARCH):$$PKG_CONFIG_PATH pkg-config $1 2>/dev/null)
LIBRARIES := libevent cglm sqlite3 nettle jansson expat liblz4 libzstd libedit libutf8proc \
  $(if $(call ask,--modversion msgpack-c),msgpack-c,msgpack)
# Bullet is far steadier in doubles, where a small wheel rolls on a large plate.
BULLET := $(if $(call ask,--modversion bullet-float64),bullet-float64,bullet)
LUA_PACKAGE ?= lua5.4
LUA_FOLDER := $(call ask,--variable=libdir $(LUA_PACKAGE))
LUA_SHARED := $(call ask,--libs $(LUA_PACKAGE)) -Wl,-rpath,$(LUA_FOLDER)
# Lua's archive is faster than its shared library.
LUA := $(or $(wildcard $(LUA_FOLDER)/liblua5.4.a),$(LUA_SHARED))
HOST_FLAGS := -std=c11 -D_GNU_SOURCE -DCGLM_ALL_UNALIGNED -Wall -Wextra -ffp-contract=off -pthread -Iruntime \
  $(patsubst -I%,-isystem %,$(call ask,--cflags $(LUA_PACKAGE) $(LIBRARIES)))
ENGINE_FLAGS := -std=c++17 -Wall -Wextra -ffp-contract=off -Iruntime \
  $(patsubst -I%,-isystem %,$(call ask,--cflags $(BULLET)))
ENGINE_LIBS := $(filter-out -lBulletSoftBody%,$(call ask,--libs $(BULLET)))
# Gives those flags if this system can link a program with them and run it, and otherwise nothing.
if_linkable = $(shell mkdir -p $(BUILD) && probe=$(BUILD)/probe.$$$$ && echo 'int main(void) { return 0; }' | \
  $(CC) -x c - $1 -Wl,--fatal-warnings -o $$probe 2>/dev/null && $$probe 2>/dev/null && echo $1; rm -f $$probe)
# Each shared library slows the start and takes memory. Those that parse what a stranger sends stay shared all the
# same, so that the system's updates reach them. The C library comes first, or getentropy would be libbsd's. The
# compiler would move a plain -lc to the end.
ARCHIVES := -Wl,-lc -u el_init -Wl,-Bstatic -ledit -ltinfo -lbsd -lmd -Wl,-Bdynamic -Wl,--as-needed
PACKED_RELOCATIONS := -Wl,-z,pack-relative-relocs
# The loader searches them in this order, and most of the symbols that it looks for are Bullet's.
HOST_LIBS = $(call if_linkable,$(PACKED_RELOCATIONS)) $(LUA) $(ENGINE_LIBS) $(call if_linkable,$(ARCHIVES)) $(SHARED_LIBS)
SHARED_LIBS := $(call ask,--libs $(LIBRARIES)) -lwslay -lminizip -ldl -lm -pthread

files_under = $(sort $(shell find $(wildcard $1) -type f $2))
# A file named NAME_native.c is left out of the page's module, and NAME_wasm.c is in that alone.
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out runtime/cli/main.c runtime/page/% %_wasm.c,$(call files_under,runtime,-name '*.c')))
OBJECTS += $(BUILD)/runtime/physics/engine.o
TYPESCRIPT := $(call files_under,client spec bench,-name '*.ts')
COMPRESS ?= zopfli --i1
ESBUILD := node_modules/.bin/esbuild --bundle --log-level=warning

# What the binary carries, each as PATH or NAME=PATH.
LUASSERT := $(wildcard $(addprefix $(LUA_MODULES)/,say/init.lua luassert/*.lua luassert/matchers/*.lua \
  luassert/formatters/init.lua luassert/languages/en.lua))
PAGE := $(BUILD)/page/index.html $(foreach file,app.css app.js runtime.wasm,$(BUILD)/page/$(file) $(BUILD)/page/$(file).gz)
SOUNDS := caught charm coins door drawer escape flicker key locked monster night wardrobe
# The Lua that a server runs outside the sandbox is also carried as bytecode, which loads several times as fast.
OWN_LUA := $(call files_under,runtime/cli/console runtime/formats/media.lua runtime/pack runtime/play,-name '*.lua')
# What a start reads comes first and lies together, since the system maps a file's neighbouring pages too.
ASSETS := $(foreach file,$(OWN_LUA),compiled/$(file)=$(BUILD)/compiled/$(file)c) $(wildcard tools.lua) \
  $(foreach sound,$(SOUNDS),scripts/doors/sounds/$(sound).wav.header=$(BUILD)/sound_headers/$(sound)) \
  $(foreach folder,rooms scripts runtime,$(call files_under,$(folder),! -name '*.[chs]' ! -name '*.def')) \
  $(foreach sound,$(SOUNDS),scripts/doors/sounds/$(sound).wav=$(BUILD)/sounds/$(sound).wav) \
  $(foreach file,$(PAGE),page/$(notdir $(file))=$(file)) \
  $(foreach file,$(LUASSERT),$(file:$(LUA_MODULES)/%=%)=$(file))
paths_of = $(foreach asset,$1,$(lastword $(subst =, ,$(asset))))

$(BLOCKYARD): $(BUILD)/runtime/cli/main.o $(BUILD)/libblockyard.a
	$(CXX) $(CFLAGS) $(LDFLAGS) $^ $(HOST_LIBS) -o $@

# A test, fuzzer or benchmark in C is one file.
$(patsubst %.c,$(BUILD)/%,$(call files_under,spec bench,-name '*.c' ! -name '*_wasm.c')): %: %.o $(BUILD)/libblockyard.a
	$(CXX) $(CFLAGS) $(LDFLAGS) $^ $(HOST_LIBS) -o $@

$(BUILD)/libblockyard.a: $(OBJECTS) $(BUILD)/assets.o
	@rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/%.o: %.c | $(BUILD)/.packages
	@mkdir -p $(@D)
	$(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/runtime/physics/engine.o: runtime/physics/engine.cpp | $(BUILD)/.packages
	@mkdir -p $(@D)
	$(CXX) $(ENGINE_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# A compiler cache cannot see the files that the assembler includes. The names of the script's parts are not known
# until it is bundled.
$(BUILD)/assets.o: $(call paths_of,$(ASSETS)) make/embed Makefile | $(BUILD)/.packages
	@make/embed $(ASSETS) $$(cd $(BUILD) && find page -name 'part-*' | sort | sed 's|.*|&=$(BUILD)/&|') > $(BUILD)/assets.c
	CCACHE_DISABLE=1 $(CC) $(HOST_FLAGS) -c $(BUILD)/assets.c -o $@

# It has a main of its own, even where the other programs get the fuzzer's.
$(BUILD)/compile_lua: make/compile_lua.c | $(BUILD)/.packages
	$(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) $(filter-out -fsanitize=fuzzer,$(LDFLAGS)) $< $(LUA) -ldl -lm -o $@

$(BUILD)/compiled/%.luac: %.lua $(BUILD)/compile_lua
	@mkdir -p $(@D) && $(BUILD)/compile_lua $< > $@

$(BUILD)/sounds/%.wav: make/sounds.ts vendor/node_modules/.page
	@mkdir -p $(@D)
	$(ESBUILD) $< --platform=node | node - $* > $@

$(BUILD)/sound_headers/%: $(BUILD)/sounds/%.wav
	@mkdir -p $(@D) && head -c 44 $< > $@

$(BUILD)/page/app.js: $(call files_under,client,-name '*') make/bundle.ts vendor/node_modules/.page
	@rm -f $(@D)/part-*
	$(ESBUILD) make/bundle.ts --platform=node --format=esm --packages=external | node --input-type=module - $(@D)
	find $(@D) -name 'part-*.js' | while read -r part; do $(COMPRESS) -c $$part > $$part.gz || exit; done

$(BUILD)/page/index.html: $(BUILD)/page/app.js ;

$(BUILD)/page/app.css: $(call files_under,client,-name '*.css') vendor/node_modules/.page
	$(ESBUILD) client/app.css --minify --outfile=$@

# Zopfli writes gzip's format, about 4% smaller.
$(BUILD)/page/%.gz: $(BUILD)/page/%
	$(COMPRESS) -c $< > $@

$(BUILD)/%.mjs: %.ts $(TYPESCRIPT) vendor/node_modules/.all
	$(ESBUILD) $< --platform=node --target=node18 --format=esm --packages=external --sourcemap=inline --outfile=$@

$(BUILD)/.packages:
	@vendor/packages check build
	@mkdir -p $(@D) && touch $@

vendor/node_modules/.page: vendor/package-lock.json | $(BUILD)/.packages
	cd vendor && npm ci --loglevel=error --omit=dev
	@ln -sfn vendor/node_modules node_modules && touch $@

# Not `npm ci`, which would first delete the esbuild that a parallel job is using.
vendor/node_modules/.all: vendor/node_modules/.page
	cd vendor && npm install --no-save --include=dev --loglevel=error
	@touch -r vendor/package-lock.json $< $@

setup:
	@vendor/packages install build

built: setup
	@$(AGAIN) $(BLOCKYARD)

run: built
	$(BLOCKYARD) serve --world world $(ARGS)

adventure: built
	$(BLOCKYARD) play --start Adventure $(ARGS)

doors: built
	$(BLOCKYARD) serve --start Doors $(ARGS)

docs: $(BLOCKYARD)
	$(BLOCKYARD) reference markdown > docs/api.md

pictures: $(BLOCKYARD) $(BUILD)/spec/browser/house.mjs $(BUILD)/spec/browser/doors.test.mjs
	BLOCKYARD=$(BLOCKYARD) node $(BUILD)/spec/browser/house.mjs
	BLOCKYARD=$(BLOCKYARD) PICTURE=docs/images/doors.png node $(BUILD)/spec/browser/doors.test.mjs
	$(BLOCKYARD) run rooms/draw_map.lua -- 20 7 > docs/images/rooms.svg

clean:
	rm -rf build node_modules vendor/node_modules vendor/lint-tools

include make/module.mk spec/tests.mk make/lint.mk make/install.mk
-include bench/bench.mk
-include $(call files_under,$(BUILD)/runtime $(BUILD)/spec $(BUILD)/bench $(BUILD)/lint $(WASM) Makefile,-name '*.d')

.PHONY: setup built run adventure doors docs pictures clean
.DELETE_ON_ERROR:
