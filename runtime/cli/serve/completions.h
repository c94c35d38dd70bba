// What the page's editor completes from: the API as JSON, which is made when it is first asked for.
#pragma once

// It lasts as long as the program. Returns NULL, and logs why, if it cannot be made.
const char *completions_json(void);
