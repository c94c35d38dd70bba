// BindableEvent and BindableFunction, through which processes talk to each other.
#pragma once

// Between these two calls, an Invoke fails if the process that was to answer it stops.
void bindables_open(void);
void bindables_close(void);
