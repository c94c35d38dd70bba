// What a commit may do to joints. Whatever makes a joint act, or changes how it acts, needs the right to both its
// parts.
#pragma once
#include "edit/plan.h"

// Lists the joints that the plan makes, moves or changes, also by way of their Attachments. `counts` says which changes
// of a field are of interest. Some joints may be listed twice. The caller frees the list.
Instances joining_list_affected(const Plan *plan, bool (*counts)(const Plan *plan, const Step *set));

bool joining_allows(const Plan *plan, Problem *problem);

// Whether it is a joint on a part of that player's, who may then always take it off.
bool joining_holds_part_of(const Instance *joint, UserId owner);

// After a plan is applied. A commit moves only the parts that it names, so each Weld or Motor that it has touched, or
// whose part it has moved, gets the C1 that holds its parts where they now are.
void joining_fit_welds(const Plan *plan);
// Fails if it would give its player more than `constraints_per_player`.
bool joining_is_within_quota(const Plan *plan, Problem *problem);
