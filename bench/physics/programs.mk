BENCH_PROGRAMS += $(BUILD)/bench/physics/bare

$(BUILD)/bench/physics/bare: bench/physics/bare.cpp
	@mkdir -p $(@D)
	$(CXX) $(ENGINE_FLAGS) $(CFLAGS) $(LDFLAGS) $< $(ENGINE_LIBS) -o $@
