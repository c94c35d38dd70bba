// Written tools: those that players write in the page's editor. Each is a pack of its own, named "editor:NAME", which
// only its author's page has. The server never loads one. It knows only that name, from requests, and history keeps it.
#pragma once
#include "pack/pack.h"

// No manifest can give a pack a name that starts so.
#define WRITTEN_PREFIX "editor:"
// The pack whose saved items are the texts of a player's written tools. No tool runs as it.
#define WRITTEN_TEXTS WRITTEN_PREFIX

// Whether the player may write tools and run them.
bool written_are_allowed(const Editor *editor);
// The same, for a request that must be refused if not.
bool written_check_allowed(const Editor *editor, Problem *problem);

// Whether the server keeps the text of any for that player.
bool written_exist_for(UserId player);

// Whether it is the prefix, followed by a name that a manifest could give to a tool.
bool written_is_pack_name(const Text *name);

// Makes the pack of that name, untrusted and on no list. Its one tool has no script yet, and may do all that players
// can.
Pack *written_new_pack(Text *name);

// The pack under whose name the saved items of `pack` are kept. Limits are per pack, and a page can make up the names
// of written tools, so they all share one. Returns NULL unless `pack` is a written tool's, or WRITTEN_TEXTS.
Text *written_saving_pack(Text *pack);
