# make bench, or make bench ROW='NAME...'; ROUNDS=N repeats each row that often. docs/benchmarks.md has the method.

# A folder's programs.mk adds what its rows run to BENCH_PROGRAMS.
BENCH_PROGRAMS := $(BLOCKYARD) $(BUILD)/bench/main.mjs
include $(wildcard bench/*/programs.mk)

bench:
	@vendor/packages install build bench
	@$(AGAIN) bench-programs
	@BUILD=$(BUILD) BLOCKYARD=$(BLOCKYARD) BLOCKYARD_MODULE=$(MODULE) $(BENCH_NODE) $(BUILD)/bench/main.mjs $(ROW)

bench-programs: $(BENCH_PROGRAMS)

.PHONY: bench bench-programs
