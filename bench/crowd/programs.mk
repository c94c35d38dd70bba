BENCH_PROGRAMS += $(BUILD)/bench/crowd/watcher.mjs $(BUILD)/bench/crowd/server.mjs
