// The messages of the programs channel. A section, or a message of the page's, holds any number of them, each after its
// kind. Numbers are varints. A text is its length and its bytes, and a piece is as in play/blob.h. A tool is the text
// "pack/name"; a program is a tool, or an empty text and a LocalScript's serial number. If that is 0,
// the name of its pack follows.
//
// The page's greeting is whether its tools have started, the last order that it has obeyed, and the stamps of the
// images that it has.
#pragma once
#include "world/record.h"

typedef enum {
  DOWN_IMAGE,      // a piece of a pack's image
  DOWN_CATALOG,    // the packs, once their images have gone: see programs/catalog_server.c
  DOWN_ORDER,      // its number or 0, an OrderKind, a tool
  DOWN_SELECTION,  // see programs/selection.c
  DOWN_REMEMBERED, // an attribute of the Person: its name and value
  DOWN_PART,       // a pack's name, a PackPart, a piece
  DOWN_HAVE,       // a pack's name, a PackPart, a stamp, and how many bytes of that the server has
  DOWN_HANDLED,    // stream_handled
  DOWN_SAVED,      // part of an answer (play/saved.h): the length of the whole, an offset, and a text
} DownKind;

typedef enum {
  UP_SEND,       // a pack's name, a list of values
  UP_OBEYED,     // the last order that the page had obeyed when it wrote the following
  UP_TOOLS,      // a count, then for each: a program, whether it has the operator's choice, a serial or 0 if it is not
                 // running, bytes of memory, microseconds
  UP_FAULT,      // a program, a Rung, a message
  UP_KEPT_OFF,   // a program
  UP_SELECTION,  // as DOWN_SELECTION
  UP_POINTER,    // a list of two values: the target and the position
  UP_REMEMBERED, // as DOWN_REMEMBERED
  UP_PART,       // as DOWN_PART
  UP_HAVE,       // as DOWN_HAVE, to go on with a download
  UP_SAVED,      // a request (play/saved.h), as a text
  UP_DRAGGED,    // a count, and the serial numbers of the loose parts that its drafts move (play/dragging.h)
} UpKind;

enum {
  MESSAGES_LIMIT = 2048, // that a page sends as one
  REPORTED_PROGRAMS_LIMIT = 4096,
  GREETING_IMAGES_LIMIT = 40, // a page that has more is sent the rest again
};
