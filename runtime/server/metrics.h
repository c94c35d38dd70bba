// What /metrics reports.
#pragma once
#include <event2/buffer.h>
#include <stdint.h>

typedef struct {
  uint64_t ticks, rests, inputs, commits, joins, denials, drops, bytes_received, bytes_sent;
  double tick_seconds;
} Metrics;

extern Metrics metrics;

// Writes them all in Prometheus's text format.
void metrics_write(struct evbuffer *out);
