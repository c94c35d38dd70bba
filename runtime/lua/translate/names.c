// Scopes, and the variables that Lua must be given under another name.
#include "lua/budget.h"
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

// Whether an earlier local of the same block has made the table that this one would be spilled into.
static bool has_spill_table(const Parser *p, const Local *local) {
  for (const Local *earlier = p->locals.items + p->function->first_local; earlier < local; earlier++)
    if (earlier->block == local->block && variable_of(p, earlier)->is_spilled) return true;
  return false;
}

static int count_for_lua(const Parser *p) {
  int count = p->function->hidden, table = 0;
  for (const Local *local = p->locals.items + p->function->first_local; local < p->locals.items + p->locals.room.count;
       local++) {
    bool is_spilled = variable_of(p, local)->is_spilled;
    count += !is_spilled || local->block != table;
    if (is_spilled) table = local->block;
  }
  return count;
}

static bool spill_a_statement(Parser *p) {
  uint32_t statement = 0;
  for (uint32_t i = p->locals.room.count; i-- > p->function->first_local;) {
    Local *local = &p->locals.items[i];
    if (!statement && !variable_of(p, local)->is_spilled) statement = local->statement;
    if (statement && local->statement == statement) variable_of(p, local)->is_spilled = p->must_read_again = true;
  }
  return statement;
}

void locals_hide(Parser *p, int count) {
  Function *function = p->function;
  function->hidden += count;
  if (p->is_second_reading || (int)(p->locals.room.count - function->first_local) + function->hidden <= LOCAL_LIMIT)
    return;
  while (count_for_lua(p) > LOCAL_LIMIT && spill_a_statement(p)) budget_check(p->L);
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

static Span name_of(const Parser *p, const Local *local) {
  return (Span){{0, (uint32_t)(local->name - p->source)}, local->length};
}

// Its name will be its key in its block's table.
static bool can_spill(const Parser *p, const Local *local) {
  for (const Local *earlier = p->locals.items + p->function->first_local; earlier < local; earlier++)
    if (earlier->block == local->block && is_named(earlier, local->name, local->length)) return false;
  return !is_reserved(p, name_of(p, local)) && !span_is(p, name_of(p, local), "_ENV");
}

bool locals_may_spill(Parser *p, uint32_t first, Span keyword) {
  Local *local = &p->locals.items[first], *end = p->locals.items + p->locals.room.count;
  bool can_all = true;
  for (Local *each = local; each < end; each++) {
    each->block = p->depth;
    can_all &= can_spill(p, each);
  }
  for (Local *each = local; each < end; each++) each->statement = can_all ? local->variable : 0;
  if (!variable_of(p, local)->is_spilled) return false;
  if (!has_spill_table(p, local)) rewrite_before(p, keyword.start, " local " OWN "_spilled%d={};", local->block);
  rewrite(p, keyword, end > local + 1 ? " do local" : " ");
  Span name = name_of(p, local);
  name.start.edit = keyword.start.edit;
  if (end == local + 1) rewrite(p, name, OWN "_spilled%d.%t", local->block, name);
  return true;
}

void locals_end_spill(Parser *p, uint32_t first) {
  for (const Local *local = &p->locals.items[first]; local < p->locals.items + p->locals.room.count; local++)
    rewrite_after(p, ";" OWN "_spilled%d.%t=%t", local->block, name_of(p, local), name_of(p, local));
  rewrite_after(p, " end ");
}

Local *local_find(Parser *p, Span name) {
  for (uint32_t i = p->locals.room.count; i-- > 0;) {
    Local *local = &p->locals.items[i];
    if (!is_named(local, p->source + name.start.at, name.length)) continue;
    local->is_used |= !local->is_pending;
    if (!local->is_pending) return local;
    local->is_shadowing = true;
  }
  return NULL;
}

const char *variable_spelling(Parser *p, const Expression *name, int *block) {
  if (p->variables.items[name->variable].is_spilled) {
    const Local *local = local_find(p, span_of(name));
    *block = local ? local->block : 0;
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
  if (target->form != FORM_NAME) return 0;
  if (!target->variable) {
    if (span_is(p, span_of(target), "pairs") || span_is(p, span_of(target), "ipairs"))
      p->assigns_iterators = p->must_read_again = true;
    return 0;
  }
  const Local *local = local_find(p, span_of(target));
  if (local->is_const) refuse_local(p, "attempt to assign to const variable '%s'", local);
  return target->variable;
}
