// What the translator's files share. The parser builds no tree: as it reads, it notes edits to the source, and so
// whatever it leaves alone means what it did. If it learns late that it was wrong about a variable, it reads again.
#pragma once
#include "lua/translate/translate.h"

// In the order of translate_push_helpers.
#define HELPER_NAMES                                                                                                   \
  OWN "_iterate," OWN "_iterate_floats," OWN "_join," OWN "_concat," OWN "_mod," OWN "_divide," OWN "_box," OWN        \
      "_unbox," OWN "_method," OWN "_step"

// A growing array, whose items are a userdata in that slot of Lua's stack.
#define Store(Type)                                                                                                    \
  struct {                                                                                                             \
    Type *items;                                                                                                       \
    Room room;                                                                                                         \
  }
typedef struct {
  uint32_t count, capacity;
  int slot;
} Room;

// A place in the source, and the last edit that was known to lie before it.
typedef struct {
  uint32_t edit, at;
} Mark;

// A token that has been read.
typedef struct {
  Mark start;
  uint32_t length;
} Span;

// Edits make a list in the order of the source. Edit 0 is its head.
typedef struct {
  uint32_t at, removed;  // in the source
  uint32_t text, length; // in Parser.texts
  uint32_t next;
} Edit;

typedef enum { FORM_OTHER, FORM_NUMERAL, FORM_NAME, FORM_FIELD, FORM_INDEX, FORM_CALL, FORM_VARARGS } Form;

// What is known of a value. From SORT_TRUTHY on, it is neither nil nor false. See numbers.c for the last three.
typedef enum { SORT_ANY, SORT_COMPARISON, SORT_TRUTHY, SORT_FLOAT, SORT_WHOLE, SORT_COUNT } Sort;

typedef struct {
  Mark start, end;
  Form form;
  Sort sort;
  uint32_t variable; // the local that it names, or that its being a count rests on; or 0
  int chain;         // how many fields and indexes it ends in
  bool is_positive;  // it is a whole number above zero
  bool is_negative;  // it is a numeral below zero
  bool is_step;      // it is a small whole numeral, and not zero
} Expression;

// The parts of a FORM_FIELD, whose name is `close`, or of a FORM_INDEX.
typedef struct {
  Expression table, key;
  Span open, close;
} Access;

// One target of an assignment, and the `,` or `=` after it.
typedef struct {
  Expression whole;
  Access access;
  Span separator;
  bool keeps_table, keeps_key; // in a local of the translation's
} Target;

// What is known of a local. It lasts from the first reading to the second.
typedef struct {
  bool is_not_count, is_not_constant;
  bool is_spilled;     // it lives in a table, as its function has too many locals for Lua
  uint32_t dependents; // a list in Parser.dependents: the variables that are counts only if this one is
} Variable;

typedef struct {
  uint32_t variable, next;
} Dependent;

// A local that is in scope, or soon will be.
typedef struct {
  const char *name;
  uint32_t length, variable;
  int level;          // of its function
  int block;          // the depth of its statement
  uint32_t statement; // the first variable of its statement, if they can all be spilled; else 0
  bool is_pending;    // its declaration is still being read
  bool is_shadowing;  // meanwhile its name was used, for another variable
  bool is_const, is_used;
  bool is_skipped; // a `continue` jumps over it, to the `until` that is being read
} Local;

typedef struct {
  bool continues;
} Loop;

typedef struct {
  int level; // how many functions it is inside
  uint32_t first_local;
  int hidden; // locals that Lua counts but the source does not declare
  Loop *loop;
} Function;

// One branch of an if-expression. `test` is its `if`, `elseif` or `else`; the last branch has no `then`.
typedef struct {
  Span test, then;
  Expression value;
} Branch;

typedef struct {
  lua_State *L;
  Translation *translation;
  const char *source;
  bool is_roblox;
  Token token;        // the next to be read
  bool follows_blank; // a TOKEN_BLANK comes before it
  uint32_t read_to;   // the end of the token before it
  int depth, jumps;
  int erasing;    // above 0 inside a type, where edits are dropped
  uint32_t calls; // how many have been read
  Function *function;
  uint32_t last_edit, declared;
  bool assigns_iterators; // the source sets the global pairs or ipairs
  bool is_second_reading, must_read_again;
  Store(Edit) edits;
  Store(char) texts;
  Store(Variable) variables;
  Store(Dependent) dependents;
  Store(Local) locals;
  Store(Branch) branches;
  Store(Target) targets;
  Store(uint32_t) work; // a stack of variables
} Parser;

// translate.c: reading tokens, and refusing.

Span parser_take(Parser *p);
Token parser_peek(const Parser *p);
Span parser_expect(Parser *p, int kind);
// As expect, for the token that closes `opener`.
Span parser_expect_closing(Parser *p, int kind, const Token *opener);
// Reads `symbol`, even if it is only the first character of a token, as in `>>`.
void parser_expect_angle(Parser *p, char symbol);
// Raises the message, in lua_pushfstring's format. The second adds "near" and the next token.
_Noreturn void parser_refuse(Parser *p, const char *format, ...);
_Noreturn void parser_refuse_token(Parser *p, const char *reason);
// Call these around whatever can nest.
void parser_descend(Parser *p);
static inline void parser_ascend(Parser *p) { p->depth--; }

static inline bool sees(const Parser *p, int kind) { return p->token.kind == kind; }
static inline bool sees_name(const Parser *p, const char *name) {
  return sees(p, TOKEN_NAME) && token_is(&p->token, name);
}
static inline bool parser_accept(Parser *p, int kind) {
  if (!sees(p, kind)) return false;
  parser_take(p);
  return true;
}
static inline Mark before_next(const Parser *p) { return (Mark){p->last_edit, (uint32_t)(p->token.text - p->source)}; }
static inline Mark after_last(const Parser *p) { return (Mark){p->last_edit, p->read_to}; }
static inline Span span_of(const Expression *e) { return (Span){e->start, e->end.at - e->start.at}; }
static inline bool is_unedited(const Expression *e) { return e->start.edit == e->end.edit; }
static inline bool span_is(const Parser *p, Span span, const char *text) {
  return span.length == strlen(text) && memcmp(p->source + span.start.at, text, span.length) == 0;
}

// edits.c. In a format, %s takes a string, %d an int, %t a Span of the source, and %v a pointer to a FORM_NAME.

void *store_grow(Parser *p, void *items, Room *room, size_t item_size, size_t more);
#define store_reserve(p, store, more)                                                                                  \
  ((store)->room.capacity - (store)->room.count < (more)                                                               \
       ? (void)((store)->items = store_grow(p, (store)->items, &(store)->room, sizeof *(store)->items, more))          \
       : (void)0)
#define store_push(p, store, ...) (store_reserve(p, store, 1), (store)->items[(store)->room.count++] = (__VA_ARGS__))

// Text that goes before whatever has been put at that place.
void rewrite_before(Parser *p, Mark mark, const char *format, ...);
// Text that goes after the last token that was read.
void rewrite_after(Parser *p, const char *format, ...);
// The span must hold no edits. Its line ends stay.
void rewrite(Parser *p, Span span, const char *format, ...);
// `open` may be empty.
void rewrite_around(Parser *p, Expression *e, const char *open, const char *close);
// Whatever is read between these two is left out.
Mark erase_begin(Parser *p);
void erase_end(Parser *p, Mark start);
// Pushes the edited source, and sets the translation's text.
void edits_apply(Parser *p, const char *header, size_t source_length);

// names.c

void function_open(Parser *p, Function *function);
// Adds a local, which is pending until locals_activate. Returns its place in Parser.locals.
uint32_t local_add(Parser *p, const char *name, uint32_t length);
// Reads a name, and adds it.
uint32_t local_read(Parser *p, Span *name);
void locals_activate(Parser *p, uint32_t first);
// Ends the scope of the locals from `first` on.
void locals_drop(Parser *p, uint32_t first);
// Notes that Lua needs that many more locals here, or fewer.
void locals_hide(Parser *p, int count);
// Call it after the names of a `local` statement. If they are spilled, `keyword` is rewritten and this returns true.
// The second must then follow the values, unless there is only one name.
bool locals_may_spill(Parser *p, uint32_t first, Span keyword);
void locals_end_spill(Parser *p, uint32_t first);
// The innermost local of that name, or NULL.
Local *local_find(Parser *p, Span name);
Expression parse_variable(Parser *p);
// Whether Lua must be given another spelling of this FORM_NAME, and that spelling as a format of its span.
// For a spilled local it also gives the block whose table comes before that.
const char *variable_spelling(Parser *p, const Expression *name, int *block);
// Refuses a constant, and returns the variable, if the target is a local; else 0.
uint32_t variable_assigned(Parser *p, const Expression *target);

// numbers.c

// Makes the value a float, if it is one of Roblox code's integers.
void number_settle(Parser *p, Expression *e);
// Notes a local's first value or a later one, and settles it if need be. `variable` may be 0, and `value` NULL if
// unknown.
void number_initialize(Parser *p, uint32_t variable, Expression *value);
void number_assign(Parser *p, uint32_t variable, Expression *value);
void number_negate(Parser *p, Expression *e);
// Makes `left` describe the result. Returns how the call of a helper begins, or NULL if Lua's own operator will do.
const char *number_operate(Parser *p, int sign, Expression *left, Expression *right);

// literals.c

Expression parse_numeral(Parser *p);
void parse_string(Parser *p);
void parse_interpolation(Parser *p);

// types.c. Each leaves out what it reads; those named `any` may read nothing.

void skip_any_annotation(Parser *p);
void skip_any_pack_annotation(Parser *p);
void skip_any_generics(Parser *p);
void skip_any_attributes(Parser *p);
void skip_cast(Parser *p);
void skip_instantiation(Parser *p);
void skip_type_declaration(Parser *p);

// expressions.c

// The first leaves an integer of Roblox code as it is, so the caller must settle it if it could be kept or passed on.
Expression parse_unsettled(Parser *p);
Expression parse_expression(Parser *p);
// A name or a parenthesis, with its fields, indexes and calls.
Expression parse_suffixed(Parser *p, Access *last, bool starts_statement);
// Reads the name after a dot.
Span parse_field_name(Parser *p, Span dot);
// Makes a call or `...` give exactly one value.
void keep_one_value(Parser *p, Expression *e);
void parse_table(Parser *p);

// choices.c: if-expressions.

// Reads one onto Parser.branches, and returns its first. One of the next two must follow.
uint32_t choice_read(Parser *p);
Expression choice_as_expression(Parser *p, uint32_t first);
// Makes it an if statement that assigns to the FORM_NAME, or returns if that is NULL.
void choice_as_statement(Parser *p, uint32_t first, const Expression *target);

// assignments.c

void parse_local(Parser *p);
void parse_assignment_or_call(Parser *p);
void parse_return(Parser *p);

// targets.c

// Reads from the operator on. `calls_before` is Parser.calls at the start of the statement.
void parse_compound(Parser *p, const Expression *target, const Access *access, uint32_t calls_before);
// Luau stores from left to right, and Lua from right to left. Call this after the values.
void targets_order(Parser *p, uint32_t first, bool has_calls);

// statements.c

// From the generics or the parameters to the `end`. `self` says how a method gets its first parameter.
typedef enum { SELF_NONE, SELF_IMPLIED, SELF_WRITTEN } Self;
void parse_function_body(Parser *p, const Token *opener, Self self);
void parse_block(Parser *p);
bool sees_block_end(const Parser *p);
// Whether `:: name ::` comes next.
bool sees_label(const Parser *p);
