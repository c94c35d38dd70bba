// Answers the messages that a page sends.
#pragma once
#include "net/client_inside.h"
#include "net/inbound.h"

// A client's first message, which asks to join or to recall.
void requests_join(Client *client, const Inbound *inbound);
// Any later message.
void requests_obey(Client *client, const Inbound *inbound);
