BENCH_PROGRAMS += $(BUILD)/bench/crowd/watcher.mjs
