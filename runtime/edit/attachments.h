// An Attachment can carry a light, a fire or a rope far from its part, and so into other people's plots.
#pragma once
#include "edit/plan.h"

// Fails if the plan is not an admin's, and would leave an Attachment far outside its part.
bool attachments_stay_near(const Plan *plan, Problem *problem);
// The same for one instance, which passes if it is no Attachment.
bool attachments_is_near(const Instance *attachment, const Lens *lens, Problem *problem);
