# The specs row runs beside this earlier commit, which is built from the history, with its own flags and no page.
EARLIER_COMMIT := fb38e2d33b893551c7b29a9bea7e07760f51c4f9
EARLIER := $(BUILD)/earlier
BENCH_PROGRAMS += $(if $(shell git cat-file -t $(EARLIER_COMMIT) 2>/dev/null),$(EARLIER)/build/blockyard)

$(EARLIER)/build/blockyard:
	rm -rf $(EARLIER) && mkdir -p $(EARLIER)
	git archive $(EARLIER_COMMIT) | tar -x -C $(EARLIER)
	$(MAKE) -C $(EARLIER) BUILD=build PAGE= build/blockyard
