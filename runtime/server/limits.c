#include "server/limits.h"
#include "server/net.h"

Limits limits = {
    .players = 256,
    .known_players = 10000,
    .names_per_browser = 8,
    .new_names_per_hour = 600,
    .renames_per_hour = 10,
    .linked_browsers = 16,
    .waiting_connections = 512,
    .inputs_per_second = 1000,
    .input_share = 0.3,
    .upload_mb = 8,
    .backlog_mb = 64,
    .silence_seconds = 30,
};

const Setting net_settings[] = {
    {"max_players", &limits.players, 1, 10000, "Players connected at once. Admins get in even so."},
    {"max_known_players", &limits.known_players, 1, 1e6,
     "Names that a world remembers; then newcomers are turned away."},
    {"max_names_per_browser", &limits.names_per_browser, 1, 1e6, "Names that one browser can take."},
    {"new_names_per_hour", &limits.new_names_per_hour, 1, 1e6,
     "New names that the world takes in an hour. They may all come at once."},
    {"renames_per_hour", &limits.renames_per_hour, 0, 1000, "How often one player can change name."},
    {"max_linked_browsers", &limits.linked_browsers, 1, 100,
     "Browsers that one personal link keeps signed in. One more signs out the least recently used."},
    {"max_waiting_connections", &limits.waiting_connections, 8, 10000,
     "Connections that have not joined. One more closes the oldest."},
    {"inputs_per_second", &limits.inputs_per_second, 10, 1e6,
     "Messages from one player, in bursts of 5 seconds' worth. More drops the player."},
    {"input_share", &limits.input_share, 0.01, 1,
     "The share of the host's time that one player's input may take; 1 for no limit."},
    {"upload_mb", &limits.upload_mb, 0, 256, "The largest model file that a player can send."},
    {"backlog_mb", &limits.backlog_mb, 0.1, 4096, "How far a player may fall behind in reading before being dropped."},
    {"silence_seconds", &limits.silence_seconds, 0.2, 30,
     "A connection that does not join, or answer a ping, for this long is dropped."},
    {"public_metrics", &limits.public_metrics, 0, 1, "1 serves /metrics without the token in links.txt."},
    {0},
};
