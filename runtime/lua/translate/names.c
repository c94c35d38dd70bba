// Scopes, and the variables that Lua must be given under another name.
#include "lua/translate/parser.h"

// The same in Luau and in Lua. But Lua also counts the state of its loops, and the translation's own locals.
enum { LOCAL_LIMIT = 200 };

void function_open(Parser *p, Function *function) {
  *function = (Function){.level = p->function ? p->function->level + 1 : 1, .first_local = p->locals.room.count};
  p->function = function;
}

static Variable *variable_of(const Parser *p, const Local *local) { return &p->variables.items[local->variable]; }

static bool is_named(const Local *local, const char *name, uint32_t length) {
  return local->length == length && *local->name == *name && memcmp(local->name, name, length) == 0;
}

static bool spill_one(Parser *p) {
  Function *function = p->function;
  for (uint32_t i = p->locals.room.count; i-- > function->first_local;) {
    Local *local = &p->locals.items[i];
    if (!local->can_spill || variable_of(p, local)->is_spilled) continue;
    variable_of(p, local)->is_spilled = p->must_read_again = true;
    function->spilled++;
    function->hidden += !function->has_spill_table;
    function->has_spill_table = true;
    return true;
  }
  return false;
}

// The table may come into being earlier than it was first needed, so one more is spilled than seems enough.
void locals_hide(Parser *p, int count) {
  Function *function = p->function;
  function->hidden += count;
  int declared = (int)(p->locals.room.count - function->first_local);
  if (p->is_second_reading || count < 0) return;
  while (declared + function->hidden - function->spilled > LOCAL_LIMIT - function->has_spill_table && spill_one(p))
    continue;
}

// Whether Lua would take the name for something else. In a .lua file, _ENV is meant as Lua takes it.
static bool is_reserved(const Parser *p, Span name) {
  const char *text = p->source + name.start.at;
  if (*text != '_') return *text == 'g' && span_is(p, name, "goto");
  return (p->is_roblox && span_is(p, name, "_ENV")) ||
         (name.length >= strlen(OWN) && memcmp(text, OWN, strlen(OWN)) == 0);
}

uint32_t local_add(Parser *p, const char *name, uint32_t length) {
  if (p->locals.room.count - p->function->first_local == LOCAL_LIMIT)
    parser_refuse_token(p, "too many local variables (limit is 200)");
  if (++p->declared == p->variables.room.count) store_push(p, &p->variables, (Variable){0});
  store_push(p, &p->locals, (Local){name, length, p->declared, p->function->level, .is_pending = true});
  return p->locals.room.count - 1;
}

uint32_t local_read(Parser *p, Span *name) {
  *name = parser_expect(p, TOKEN_NAME);
  if (is_reserved(p, *name)) rewrite(p, *name, OWN "0%t", *name);
  return local_add(p, p->source + name->start.at, name->length);
}

void locals_activate(Parser *p, uint32_t first) {
  for (uint32_t i = first; i < p->locals.room.count; i++) p->locals.items[i].is_pending = false;
  locals_hide(p, 0);
}

void locals_drop(Parser *p, uint32_t first) { p->locals.room.count = first; }

// Only a local of the function's outermost block is made once for each call, as its table is. Its name is its key.
bool local_may_spill(Parser *p, uint32_t index, Span keyword) {
  Function *function = p->function;
  Local *local = &p->locals.items[index];
  Span name = {{0, (uint32_t)(local->name - p->source)}, local->length};
  local->can_spill = function->blocks == 1 && !is_reserved(p, name) && !span_is(p, name, "_ENV");
  for (uint32_t i = function->first_local; local->can_spill && i < index; i++)
    local->can_spill = !is_named(&p->locals.items[i], local->name, local->length);
  if (!variable_of(p, local)->is_spilled) return false;
  rewrite(p, keyword, function->has_spill_table ? " " : " local " OWN "_spilled%d={};", function->level);
  name.start.edit = keyword.start.edit;
  rewrite(p, name, OWN "_spilled%d.%t", function->level, name);
  function->has_spill_table = true;
  return true;
}

Local *local_find(Parser *p, Span name) {
  for (uint32_t i = p->locals.room.count; i-- > 0;) {
    Local *local = &p->locals.items[i];
    if (!is_named(local, p->source + name.start.at, name.length)) continue;
    if (!local->is_pending) return local;
    local->is_shadowing = true;
  }
  return NULL;
}

const char *variable_spelling(Parser *p, const Expression *name, int *level) {
  if (p->variables.items[name->variable].is_spilled) {
    const Local *local = local_find(p, span_of(name));
    *level = local ? local->level : 0;
    return ".%t";
  }
  if (!is_reserved(p, span_of(name))) return NULL;
  return name->variable ? OWN "0%t" : "_ENV[\"%t\"]";
}

static _Noreturn void refuse_local(Parser *p, const char *format, const Local *local) {
  parser_refuse(p, format, lua_pushlstring(p->L, local->name, local->length));
}

Expression parse_variable(Parser *p) {
  Span name = parser_expect(p, TOKEN_NAME);
  const Local *local = local_find(p, name);
  if (local && local->is_skipped)
    refuse_local(p, "'until' uses the local '%s', but a 'continue' jumps over its declaration", local);
  Expression e = {name.start, after_last(p), FORM_NAME, .variable = local ? local->variable : 0};
  const Variable *variable = &p->variables.items[e.variable];
  if (p->is_roblox && !variable->is_not_count) e.sort = SORT_COUNT;
  e.is_positive = p->is_roblox && !variable->is_not_constant;
  if (variable_spelling(p, &e, &(int){0})) rewrite(p, name, "%v", &e);
  e.end = after_last(p);
  return e;
}

uint32_t variable_assigned(Parser *p, const Expression *target) {
  if (target->form != FORM_NAME || !target->variable) return 0;
  const Local *local = local_find(p, span_of(target));
  if (local->is_const) refuse_local(p, "attempt to assign to const variable '%s'", local);
  return target->variable;
}
