// Where Attachments are in the world.
#pragma once
#include "world/model.h"

// The pose that the Attachment's CFrame is relative to: its parent part's or Attachment's, or else the world's own.
CFrame attachment_base(const Instance *attachment, const Lens *lens);
// The pose in the world of a part or an Attachment. Returns false for anything else, and for NULL.
bool attachment_locate(const Instance *instance, const Lens *lens, CFrame *frame);
