// Serves packs' sounds and pictures, at media?name=TEXT&version=HASH&player=ID&key=KEY.
#pragma once
#include "server/links.h"
#include "world/people.h"
#include <event2/http.h>

// What the person's page shows to fetch media. It opens nothing else, and is the same at each visit, so that the
// browser's cache stays good. It ends with the personal link.
Secret media_key(const Instance *person);

// Returns the status. With HTTP_OK, it has filled the body and set `media_type`.
int media_answer(struct evhttp_request *request, const char **media_type);
