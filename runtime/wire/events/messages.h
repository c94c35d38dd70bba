// The messages of the events channel. Each is a kind byte and its content. A section from the server holds any number
// of them, and what a page sends holds one.
#pragma once
#include "process/connection.h"
#include "wire/channel.h"
#include "world/record.h"

typedef enum {
  NEWS_SETTINGS, // see events/standing.c
  NEWS_STANDING, // likewise
  NEWS_PLACE,    // varint epoch, position, yaw
  NEWS_TIME,     // a ClockReading
  NEWS_SIGNAL,   // a signal, and a list of values
  NEWS_LINE,     // varint: the token of the page's line: see events/remotes.h
  NEWS_REMOTE,   // a remote's message: likewise
  NEWS_HAND,     // varint how many equips have been read, varint the Tool in hand
} NewsKind;

typedef enum {
  ASK_LISTEN,   // any number of: a byte that is 1 to begin and 0 to end, and a signal
  ASK_POINT,    // a PointingKind byte, varint part, origin, direction
  ASK_PROMPT,   // varint prompt, a byte that is 1 for down
  ASK_DOWNLOAD, // nothing more
  ASK_REMOTE,   // a remote's message
  ASK_HEARD,    // varint line, and varint count of the NEWS_REMOTE that have come on it. The greeting is the same
  ASK_DEED,     // a DeedKind byte, varint Tool, target
  ASK_BUTTON,   // varint GuiButton, an EventId byte, x and y as floats, an Enum.UserInputType byte
} AskKind;

enum { LISTEN_BYTES_LIMIT = 1 << 15 }; // of one ASK_LISTEN

// A signal is a varint serial number, an EventId byte and a text, which is empty if it has no name.
static inline void events_put_signal(Bytes *out, Id serial, Signal signal) {
  bytes_put_varint(out, serial);
  bytes_put_byte(out, (uint8_t)signal.event);
  bytes_put_counted(out, signal.name ? reader_of(signal.name->bytes, signal.name->length) : (Reader){0});
}

static inline Signal events_read_signal(Reader *in) {
  Id serial = reader_varint(in);
  uint8_t event = reader_byte(in);
  Text *name = record_read_text(in);
  in->failed |= name->length > FIELD_NAME_LIMIT || event >= EVENT_COUNT || !event_is_relayed((EventId)event);
  return (Signal){serial, (EventId)event, name->length ? name : NULL};
}
