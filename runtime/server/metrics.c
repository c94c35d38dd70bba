#include "server/metrics.h"
#include "play/player.h"
#include "server/options.h"
#include <time.h>

Metrics metrics;

typedef struct {
  const char *name, *help; // a counter's name ends in _total
  double value;
} Metric;

static double script_memory(void) {
  size_t bytes = 0;
  array_each (process, &processes) bytes += process_memory(*process);
  return (double)bytes;
}

void metrics_write(struct evbuffer *out) {
  const Metric rows[] = {
      {"players", "Connected players.", (double)players.count},
      {"instances", "Instances in memory.", (double)world_instance_count()},
      {"processes", "Running tools, services and scripts.", (double)processes.count},
      {"script_memory_bytes", "Memory charged to processes.", script_memory()},
      {"store_backlog_bytes", "Changes that are not on disk yet.", (double)net_options->store.backlog()},
      {"store_failing", "1 while the world cannot be written.", net_options->store.failure() != NULL},
      {"cpu_seconds_total", "User and system time of the host.", (double)clock() / CLOCKS_PER_SEC},
      {"ticks_total", "Ticks run. An idle host runs none.", (double)metrics.ticks},
      {"tick_seconds_total", "Time spent in ticks.", metrics.tick_seconds},
      {"rests_total", "Pauses in which input was left to gather.", (double)metrics.rests},
      {"inputs_total", "Messages from players.", (double)metrics.inputs},
      {"commits_total", "Players' requests that were applied.", (double)metrics.commits},
      {"joins_total", "Players let in.", (double)metrics.joins},
      {"denials_total", "Joiners turned away.", (double)metrics.denials},
      {"drops_total", "Connections dropped for breaking a limit.", (double)metrics.drops},
      {"received_bytes_total", "Bytes read from WebSockets.", (double)metrics.bytes_received},
      {"sent_bytes_total", "Bytes sent on WebSockets.", (double)metrics.bytes_sent},
  };
  for (const Metric *row = rows; row < rows + COUNT_OF(rows); row++)
    evbuffer_add_printf(out, "# HELP blockyard_%s %s\n# TYPE blockyard_%s %s\nblockyard_%s %.15g\n", row->name,
                        row->help, row->name, strstr(row->name, "_total") ? "counter" : "gauge", row->name, row->value);
}
