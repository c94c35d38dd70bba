#include "wire/inbound.h"
#include "wire/protocol.h"
#include <msgpack.h>

// `arguments` has a letter for each item after the name: see read_argument. The last `optional` may be left out.
typedef struct {
  const char *name, *arguments;
  InboundKind kind;
  InputKind input;
  size_t optional;
  bool is_recall, has_bytes, is_for_server;
} Form;

enum { ITEM_LIMIT = 32 }; // in one message, counting those of nested arrays

static const Form forms[] = {
    {"runtime", "n", .kind = INBOUND_RUNTIME, .has_bytes = true, .is_for_server = true},
    {"aim", "odv", .input = INPUT_AIM, .optional = 1},
    {"frame", "a", .input = INPUT_FRAME},
    {"turn", "d", .input = INPUT_TURN},
    {"wheel", "b", .input = INPUT_WHEEL},
    {"jump", "", .input = INPUT_JUMP},
    {"equip", "i", .input = INPUT_EQUIP},
    {"drop", "", .input = INPUT_DROP},
    {"move", "oabn", .input = INPUT_MOVE, .is_for_server = true},
    {"drive", "d", .input = INPUT_DRIVE, .is_for_server = true},
    {"lean", "d", .input = INPUT_LEAN, .is_for_server = true},
    {"get up", "", .input = INPUT_GET_UP, .is_for_server = true},
    {"drag", "a", .input = INPUT_DRAG},
    {"button", "nb", .input = INPUT_BUTTON},
    {"key", "tb", .input = INPUT_KEY},
    {"field", "itv", .input = INPUT_FIELD, .is_for_server = true},
    {"tool", "tb", .input = INPUT_TOOL},
    {"press", "in", .input = INPUT_PRESS},
    {"grab", "b", .input = INPUT_GRAB},
    {"release", "", .input = INPUT_RELEASE},
    {"box", "oc", .input = INPUT_BOX},
    {"nudge", "d", .input = INPUT_NUDGE},
    {"close", "i", .input = INPUT_CLOSE, .is_for_server = true},
    {"undo", "", .input = INPUT_UNDO},
    {"redo", "", .input = INPUT_REDO},
    {"gui", "tinv", .input = INPUT_GUI},
    {"prompt", "ib", .input = INPUT_PROMPT},
    {"chat", "t", .input = INPUT_CHAT, .is_for_server = true},
    {"trust", "nb", .input = INPUT_TRUST, .is_for_server = true},
    {"join", "ntLIPAV", .kind = INBOUND_JOIN, .optional = 3, .has_bytes = true, .is_for_server = true},
    {"console", "t", .kind = INBOUND_CONSOLE, .is_for_server = true},
    {"admin", "nt", .kind = INBOUND_CONSOLE, .is_for_server = true},
    {"download", "", .kind = INBOUND_DOWNLOAD},
    {"get out", "", .input = INPUT_GET_OUT, .is_for_server = true},
    {"upload", "tod", .kind = INBOUND_UPLOAD, .input = INPUT_AIM, .has_bytes = true, .is_for_server = true},
    {"rename", "t", .kind = INBOUND_RENAME, .is_for_server = true},
    {"relink", "", .kind = INBOUND_RELINK, .is_for_server = true},
    {"recall", "LI", .kind = INBOUND_JOIN, .is_recall = true, .is_for_server = true},
};

// Each text has a byte of its own in the message besides its characters, so all fit here with their NULs.
static char texts[INBOUND_LIMIT];
static size_t texts_used;

static bool read_text(const msgpack_object *item, const char **text) {
  if (item->type != MSGPACK_OBJECT_STR) return false;
  char *copy = texts + texts_used;
  if (item->via.str.size) memcpy(copy, item->via.str.ptr, item->via.str.size);
  copy[item->via.str.size] = 0;
  texts_used += item->via.str.size + 1;
  *text = copy;
  return true;
}

static bool read_number(const msgpack_object *item, double *number) {
  switch (item->type) {
  case MSGPACK_OBJECT_POSITIVE_INTEGER: *number = (double)item->via.u64; return true;
  case MSGPACK_OBJECT_NEGATIVE_INTEGER: *number = (double)item->via.i64; return true;
  case MSGPACK_OBJECT_FLOAT32:
  case MSGPACK_OBJECT_FLOAT64: *number = item->via.f64; return true;
  default: return false;
  }
}

static bool is_list_of(const msgpack_object *item, size_t count) {
  return item->type == MSGPACK_OBJECT_ARRAY && item->via.array.size == count;
}

static bool read_vector(const msgpack_object *item, Vec3 *vector) {
  if (!is_list_of(item, 3)) return false;
  for (int i = 0; i < 3; i++) {
    double number;
    if (!read_number(&item->via.array.ptr[i], &number)) return false;
    vector->raw[i] = (float)number;
  }
  return true;
}

static bool read_corners(const msgpack_object *item, Vec3 corners[4]) {
  bool fits = is_list_of(item, 4);
  for (int i = 0; fits && i < 4; i++) fits = read_vector(&item->via.array.ptr[i], &corners[i]);
  return fits;
}

static bool read_scalar(const msgpack_object *item, Value *value) {
  const char *text;
  double number;
  if (item->type == MSGPACK_OBJECT_BOOLEAN)
    *value = value_boolean(item->via.boolean);
  else if (read_number(item, &number))
    *value = value_number(number);
  else if (read_text(item, &text))
    *value = value_string(text);
  else
    return false;
  return true;
}

// The boxes of a vector are three texts, and which of them was typed in. An act on a list's row is four or five items.
static bool read_list(const msgpack_object *item, Value *value) {
  if (!is_list_of(item, 3) && !is_list_of(item, 4) && !is_list_of(item, 5)) return false;
  *value = value_table(item->via.array.size, 0);
  for (uint32_t i = 0; i < item->via.array.size; i++) {
    Value scalar;
    if (!read_scalar(&item->via.array.ptr[i], &scalar)) return false;
    value->table->items[i] = value_retain(scalar);
  }
  return true;
}

static bool read_value(const msgpack_object *item, Value *value) {
  Vec3 vector;
  if (item->type == MSGPACK_OBJECT_NIL)
    *value = NIL;
  else if (read_vector(item, &vector))
    *value = value_vector(vector);
  else
    return read_scalar(item, value) || read_list(item, value);
  return true;
}

static bool read_argument(char letter, const msgpack_object *item, Inbound *inbound) {
  Input *input = &inbound->input;
  if (letter == 'b' && item->type == MSGPACK_OBJECT_BOOLEAN)
    input->down = item->via.boolean;
  else if (letter == 'i' && item->type == MSGPACK_OBJECT_POSITIVE_INTEGER)
    input->id = item->via.u64;
  else if (letter == 'n' && item->type == MSGPACK_OBJECT_POSITIVE_INTEGER)
    input->number = item->via.i64;
  else if ((letter == 'P' || letter == 'A') && item->type == MSGPACK_OBJECT_POSITIVE_INTEGER)
    *(letter == 'P' ? &inbound->place : &inbound->attempt) = item->via.u64;
  else
    switch (letter) {
    case 'a': return read_number(item, &input->amount);
    case 'o': return read_vector(item, &input->origin);
    case 'd': return read_vector(item, &input->direction);
    case 'c': return read_corners(item, input->corners);
    case 't': return read_text(item, &input->text);
    case 'v': return read_value(item, &input->value);
    case 'L': return read_text(item, &inbound->link);
    case 'I': return read_text(item, &inbound->identity);
    case 'V': return read_text(item, &inbound->version);
    default: return false;
    }
  return true;
}

static const Form *form_of(msgpack_object_array items) {
  const char *name;
  if (items.size == 0 || !read_text(items.ptr, &name)) return NULL;
  for (size_t i = 0; i < COUNT_OF(forms); i++)
    if (strcmp(forms[i].name, name) == 0) return &forms[i];
  return NULL;
}

// The bytes that follow a MessagePack tag, apart from an array's items; SIZE_MAX for a type that no input has.
static size_t payload_size(uint8_t tag, Reader *in) {
  if (tag < 0x80 || tag >= 0xE0 || tag == 0xC0 || tag == 0xC2 || tag == 0xC3 || tag >> 4 == 0x9) return 0;
  if (tag >> 5 == 0x5) return tag & 0x1F;                        // a short text
  if (tag >= 0xCA && tag <= 0xD3) return (size_t)1 << (tag & 3); // a float or an integer
  if (tag != 0xD9 && tag != 0xDA) return SIZE_MAX;
  size_t length = reader_byte(in);
  return tag == 0xD9 ? length : length << 8 | reader_byte(in);
}

// msgpack-c allocates what a container declares before it has seen an item, so it is given only short arrays.
static bool has_only_short_arrays(Reader in) {
  for (size_t remaining = 1, seen = 0; remaining > 0 && !in.failed; remaining--) {
    if (++seen > ITEM_LIMIT) return false;
    uint8_t tag = reader_byte(&in);
    if (tag >> 4 == 0x9) remaining += tag & 0xF;
    reader_take(&in, payload_size(tag, &in));
  }
  return !in.failed;
}

static bool read_arguments(const Form *form, msgpack_object_array items, Inbound *inbound) {
  size_t given = items.size - 1, most = strlen(form->arguments);
  bool fits = given <= most && given + form->optional >= most && (form->has_bytes || reader_is_empty(inbound->bytes));
  for (size_t i = 0; fits && i < given; i++) fits = read_argument(form->arguments[i], &items.ptr[i + 1], inbound);
  if (form->kind != INBOUND_RUNTIME) return fits;
  return fits && (uint64_t)inbound->input.number < CHANNEL_COUNT &&
         reader_length(inbound->bytes) <= RUNTIME_MESSAGE_LIMIT;
}

// Takes the message's number from the front of its items. A number is exact in JavaScript.
static uint64_t take_number(msgpack_object_array *items) {
  if (items->size == 0 || items->ptr->type != MSGPACK_OBJECT_POSITIVE_INTEGER || items->ptr->via.u64 >> 53) return 0;
  items->size--;
  return items->ptr++->via.u64;
}

static bool read_message(Reader in, bool is_server, Inbound *inbound, Problem *problem) {
  static msgpack_zone *zone;
  if (!zone) zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
  msgpack_zone_clear(zone);
  texts_used = 0;
  msgpack_object message;
  size_t used = 0, offered = reader_length(in) < INBOUND_LIMIT ? reader_length(in) : INBOUND_LIMIT;
  if (!has_only_short_arrays(reader_of(in.at, offered)) ||
      msgpack_unpack((const char *)in.at, offered, &used, zone, &message) <= MSGPACK_UNPACK_CONTINUE ||
      message.type != MSGPACK_OBJECT_ARRAY)
    return fail(problem, "a message was not a short MessagePack array of at most %d KB", INBOUND_LIMIT >> 10);
  reader_take(&in, used);
  uint64_t number = take_number(&message.via.array);
  const Form *form = form_of(message.via.array);
  if (!form) return fail(problem, "a message was of no known kind");
  if (is_server && !form->is_for_server) return fail(problem, "a \"%s\" message is not for the server", form->name);
  *inbound = (Inbound){form->kind, number, .input.kind = form->input, .is_recall = form->is_recall, .bytes = in};
  return read_arguments(form, message.via.array, inbound) ||
         fail(problem, "a \"%s\" message had the wrong arguments", form->name);
}

bool inbound_read(const uint8_t *bytes, size_t length, Inbound *inbound, Problem *problem) {
  return read_message(reader_of(bytes, length), false, inbound, problem);
}

bool inbound_read_on_server(const uint8_t *bytes, size_t length, Inbound *inbound, Problem *problem) {
  return read_message(reader_of(bytes, length), true, inbound, problem);
}
