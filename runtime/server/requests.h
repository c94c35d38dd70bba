// Answers the messages that a page sends.
#pragma once
#include "server/client_inside.h"
#include "wire/inbound.h"

// A client's first message, which asks to join or to recall.
void requests_join(Client *client, const Inbound *inbound);
// Any later message.
void requests_obey(Client *client, const Inbound *inbound);
