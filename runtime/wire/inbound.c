#include "wire/inbound.h"
#include <msgpack.h>

// `arguments` has a letter for each item after the name: see read_argument.
typedef struct {
  const char *name, *arguments;
  InboundKind kind;
  InputKind input;
  bool is_recall;
} Form;

enum { ITEM_LIMIT = 32 }; // in one message, counting those of nested arrays

static const Form forms[] = {
    {"aim", "od", .input = INPUT_AIM},
    {"move", "oabn", .input = INPUT_MOVE},
    {"drag", "a", .input = INPUT_DRAG},
    {"button", "nb", .input = INPUT_BUTTON},
    {"key", "tb", .input = INPUT_KEY},
    {"field", "itv", .input = INPUT_FIELD},
    {"tool", "tb", .input = INPUT_TOOL},
    {"press", "in", .input = INPUT_PRESS},
    {"release", "", .input = INPUT_RELEASE},
    {"box", "oc", .input = INPUT_BOX},
    {"nudge", "d", .input = INPUT_NUDGE},
    {"close", "i", .input = INPUT_CLOSE},
    {"undo", "", .input = INPUT_UNDO},
    {"redo", "", .input = INPUT_REDO},
    {"prompt", "ib", .input = INPUT_PROMPT},
    {"chat", "t", .input = INPUT_CHAT},
    {"trust", "nb", .input = INPUT_TRUST},
    {"join", "ntLI", .kind = INBOUND_JOIN},
    {"console", "t", .kind = INBOUND_CONSOLE},
    {"download", "", .kind = INBOUND_DOWNLOAD},
    {"get out", "", .input = INPUT_GET_OUT},
    {"upload", "t", .kind = INBOUND_UPLOAD},
    {"rename", "t", .kind = INBOUND_RENAME},
    {"relink", "", .kind = INBOUND_RELINK},
    {"recall", "LI", .kind = INBOUND_JOIN, .is_recall = true},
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

static bool read_three_texts(const msgpack_object *item, Value *value) {
  if (!is_list_of(item, 3)) return false;
  *value = value_table(3, 0);
  for (int i = 0; i < 3; i++) {
    const char *text;
    if (!read_text(&item->via.array.ptr[i], &text)) return false;
    value->table->items[i] = value_retain(value_string(text));
  }
  return true;
}

static bool read_value(const msgpack_object *item, Value *value) {
  const char *text;
  double number;
  Vec3 vector;
  if (item->type == MSGPACK_OBJECT_NIL)
    *value = NIL;
  else if (item->type == MSGPACK_OBJECT_BOOLEAN)
    *value = value_boolean(item->via.boolean);
  else if (read_number(item, &number))
    *value = value_number(number);
  else if (read_text(item, &text))
    *value = value_string(text);
  else if (read_vector(item, &vector))
    *value = value_vector(vector);
  else
    return read_three_texts(item, value);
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
    default: return false;
    }
  return true;
}

static const Form *form_of(const msgpack_object *message) {
  const char *name;
  if (message->type != MSGPACK_OBJECT_ARRAY || message->via.array.size == 0) return NULL;
  if (!read_text(message->via.array.ptr, &name)) return NULL;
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

bool inbound_read(const uint8_t *bytes, size_t length, Inbound *inbound, Problem *problem) {
  static msgpack_zone *zone;
  if (!zone) zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
  msgpack_zone_clear(zone);
  texts_used = 0;
  msgpack_object message;
  size_t used = 0, offered = length < INBOUND_LIMIT ? length : INBOUND_LIMIT;
  if (!has_only_short_arrays(reader_of(bytes, offered)) ||
      msgpack_unpack((const char *)bytes, offered, &used, zone, &message) <= MSGPACK_UNPACK_CONTINUE)
    return fail(problem, "a message was not a short MessagePack array of at most %d KB", INBOUND_LIMIT >> 10);
  const Form *form = form_of(&message);
  if (!form) return fail(problem, "a message was of no known kind");
  *inbound = (Inbound){.kind = form->kind,
                       .input.kind = form->input,
                       .is_recall = form->is_recall,
                       .file = reader_of(bytes + used, length - used)};
  bool fits = is_list_of(&message, 1 + strlen(form->arguments)) && (used == length || form->kind == INBOUND_UPLOAD);
  for (size_t i = 0; fits && form->arguments[i]; i++)
    fits = read_argument(form->arguments[i], &message.via.array.ptr[i + 1], inbound);
  return fits || fail(problem, "a \"%s\" message had the wrong arguments", form->name);
}
