// One field of a window, as plain data that the wire can read directly. form.h checks what goes into it.
#pragma once
#include "world/value.h"

enum { WIDGETS_PER_WINDOW = 64, WIDGET_TEXT_LIMIT = 1000 };

// Each type has its rules in form.lua, under its name.
typedef enum {
  WIDGET_NUMBER,
  WIDGET_VECTOR3,
  WIDGET_BOOLEAN,
  WIDGET_TEXT,
  WIDGET_CHOICE,
  WIDGET_COLOR,
  WIDGET_HEX,
  WIDGET_WHEEL,
  WIDGET_BUTTON,
  WIDGET_LABEL,
  WIDGET_PREVIEW,
  WIDGET_LIST,
  WIDGET_HEADING,
  WIDGET_TYPE_COUNT
} WidgetType;

// The types' names, as scripts and the wire spell them. The list ends with NULL.
extern const char *const widget_type_names[];

typedef struct {
  WidgetType type;
  Text *name, *label;
  Text *hint, *placeholder, *error; // or NULL
  Value value;                      // as scripts see it
  Value options;                    // of a choice: a table that lists texts or enum items. Otherwise nil
  double least, most;               // infinite where there is no bound
  double step;                      // 0 if there is none
  int lines;                        // of a list: how many rows high it is. Otherwise 0
  bool slider, remembered, read_only, live, submits, compact;
  bool is_sent; // the page has been told this value
} Widget;

// The value as the page is to show it: nil, a boolean, a number, a text (for a choice too), a Vector3, a Color3
// (for hex too), an instance, or the table of a list or of a vector with mixed components. It may be a temporary.
Value widget_shown(const Widget *widget);
static inline size_t widget_option_count(const Widget *widget) {
  return widget->options.type == VALUE_TABLE ? widget->options.table->length : 0;
}
const char *widget_option_name(const Widget *widget, size_t index);
