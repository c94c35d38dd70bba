// All that passes between the server and one page's runtime: the world, its changes and the channels. It knows no
// socket. The caller decides when to send, and how much.
#pragma once
#include "wire/channel.h"
#include "wire/visit.h"

// These come after the world has opened, and before it closes.
void streams_start(void);
void streams_stop(void);
// Call it before the store ends a batch, so that what was handled is saved in one batch with its effects.
void streams_save(void);

// `greeting` is what the page's runtime sent with "join". A page that has been here before goes on with its visit, and
// is sent only what it has missed, if the feed still reaches back that far.
Stream *stream_open(Player *player, Reader greeting);
// The player may have been freed by now.
void stream_close(Stream *stream);

// Whether the page has gone on with an earlier visit, so that stream_handled counts what it sent then.
bool stream_is_resumed(const Stream *stream);
// The number of the last numbered message that was handled in this visit; 0 if none. It outlasts a restart.
uint64_t stream_handled(const Stream *stream);
// Call it before handling a numbered message of any kind. Returns false for one that has been handled before.
bool stream_admit(Stream *stream, uint64_t number);
// Says that the message just admitted would mean nothing after a restart, so its number is not worth a write to the
// disk.
void stream_skip_saving(Stream *stream);

// Takes a message for a channel. False means that it was malformed.
bool stream_read(Stream *stream, ChannelId channel, Reader in, Problem *problem);

// Appends sections: the effects of the player's own requests, whatever the budget, and then about `budget` bytes of
// what else the page lacks. So once this has been sent, every message up to stream_handled may be called answered.
void stream_put(Stream *stream, Bytes *out, size_t budget);
// Whether stream_put has more to send.
bool stream_has_news(const Stream *stream);
// Whether the page has yet to be sent its snapshot. If so, stream_put is worth calling between ticks too.
bool stream_is_loading(const Stream *stream);
// Whether the page has been sent every change so far, apart from motion.
bool stream_is_current(const Stream *stream);
// The place in the feed up to which the page has been sent the changes.
uint64_t stream_place(const Stream *stream);

// The rest is for the channel of commits.

// The token of the page's visit.
uint64_t stream_visit(const Stream *stream);
// Uses a leased serial number, if the page may: see visit_use_serial.
bool stream_use_serial(Stream *stream, Id serial);
// Returns the two leases that the page has.
const Lease *stream_leases(const Stream *stream);
