// CollectionService, Debris, HttpService and TweenService.
#pragma once
#include "api/type.h"

// Call the first once the world is loaded, and the second before it closes.
void api_services_open(void);
void api_services_close(void);

extern const ApiType api_collection_service, api_http_service, api_tween_service, api_tween, api_tween_info;
