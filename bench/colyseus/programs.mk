# Colyseus needs a newer Node than Debian's. Its server and all clients, ours too, run on that one.
BENCH_NODE := $(BUILD)/peers/node/bin/node
BENCH_PROGRAMS += $(BENCH_NODE) $(BUILD)/peers/node_modules/.installed $(BUILD)/bench/colyseus/server.mjs \
  $(BUILD)/bench/colyseus/join/server.mjs $(BUILD)/bench/colyseus/join/newcomer.mjs

$(BENCH_NODE):
	@command -v micromamba > /dev/null || { echo "make bench needs micromamba, to install Node 24." >&2; false; }
	micromamba create --quiet --yes --prefix $(abspath $(BUILD)/peers/node) --channel conda-forge nodejs=24

$(BUILD)/peers/node_modules/.installed: bench/colyseus/package.json bench/colyseus/package-lock.json
	@mkdir -p $(BUILD)/peers $(BUILD)/bench && cp $^ vendor/.npmrc $(BUILD)/peers
	cd $(BUILD)/peers && npm ci --loglevel=error
	@ln -sfn ../peers/node_modules $(BUILD)/bench/node_modules && touch $@
