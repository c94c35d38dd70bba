// One field of a window, and the values that it takes.
#pragma once
#include "base/problem.h"
#include "world/value.h"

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
  WIDGET_TYPE_COUNT
} WidgetType;

// As scripts and the wire spell them. Ends with NULL.
extern const char *const widget_type_names[];

// One field of a window.
typedef struct {
  WidgetType type;
  Text *name, *label;
  Text *hint, *error; // or NULL
  Value value;        // as scripts see it
  Value options;      // of a choice: a table that lists texts or enum items. Else nil
  double least, most; // infinite where there is no bound
  double step;        // 0 if there is none
  bool slider, remembered;
} Widget;

// These two turn a value into the widget's own type, as a temporary, or explain why not. Converting is for what a
// script assigns. Reading is for what a player types or picks, and holds it to the widget's bounds too.
bool widget_convert(const Widget *widget, Value *value, Problem *problem);
bool widget_read(const Widget *widget, Value *value, Problem *problem);
// The value of a widget that has no default.
Value widget_blank(const Widget *widget);

// The value as the page is to show it: nil, a boolean, a number, a text (for a choice too), a Vector3, a Color3
// (for hex too) or an instance. It may be a temporary.
Value widget_shown(const Widget *widget);
static inline size_t widget_option_count(const Widget *widget) {
  return widget->options.type == VALUE_TABLE ? widget->options.table->length : 0;
}
const char *widget_option_name(const Widget *widget, size_t index);
