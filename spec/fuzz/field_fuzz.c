// Whatever is typed into a field of any type is refused with a reason, or becomes a value within the field's bounds
// that reads back as itself.
#include "play/form.h"
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static bool is_within(const Widget *widget, double number) {
  return isfinite(number) && (float)number >= (float)widget->least && (float)number <= (float)widget->most;
}

static bool is_within_bounds(const Widget *widget, const Value *value) {
  if (widget->type == WIDGET_NUMBER)
    return is_within(widget, value->type == VALUE_INTEGER ? (double)value->integer : value->number);
  for (int i = 0; i < 3 && widget->type == WIDGET_VECTOR3; i++)
    if (!is_within(widget, value->vector.raw[i])) return false;
  return value_is_finite(value);
}

static void type_into(Widget widget, Value typed) {
  Problem problem = {0};
  if (!form_read(&widget, &typed, &problem)) {
    if (!*problem.message) abort();
    return;
  }
  widget.value = typed;
  Value again = widget_shown(&widget);
  if (!is_within_bounds(&widget, &typed)) abort();
  if (!form_read(&widget, &again, &problem) || !value_equal(&again, &typed)) abort();
}

// Each line is what the player typed into one of three boxes.
static Value three_texts(const uint8_t *bytes, size_t length) {
  Value texts = value_table(3, 0);
  for (size_t i = 0, from = 0, to = 0; i < 3; i++, from = to += to < length) {
    while (to < length && bytes[to] != '\n') to++;
    texts.table->items[i] = value_retain(value_bytes((const char *)bytes + from, to - from));
  }
  return texts;
}

// Sends numbers as they are, as the page's sliders and wheel do.
static void type_numbers(Widget widget, const uint8_t *bytes, size_t length) {
  double number;
  Vec3 vector;
  if (length < sizeof vector) return;
  memcpy(&number, bytes, sizeof number);
  memcpy(&vector, bytes, sizeof vector);
  type_into(widget, value_number(number));
  type_into(widget, value_vector(vector));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  Value options = three_texts((const uint8_t *)"Wood\nwood\nCafé", strlen("Wood\nwood\nCafé"));
  for (WidgetType type = 0; type < WIDGET_TYPE_COUNT; type++) {
    Widget widget = {type, .options = options, .least = length % 2 ? 0.05 : -INFINITY,
                     .most = length % 3 ? 512 : INFINITY};
    type_into(widget, value_bytes((const char *)bytes, length));
    type_into(widget, three_texts(bytes, length));
    type_numbers(widget, bytes, length);
  }
  value_drop_temporaries();
  return 0;
}
