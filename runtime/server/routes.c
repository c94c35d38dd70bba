#include "server/routes.h"
#include "base/memory.h"
#include "server/client.h"
#include "server/limits.h"
#include "server/links.h"
#include "server/media.h"
#include "server/metrics.h"
#include "server/options.h"
#include "server/page_files.h"
#include "server/site.h"

enum { HTTP_UNAUTHORIZED = 401, HTTP_FORBIDDEN = 403 };

static const char plain_text[] = "text/plain; charset=utf-8";

static const char *const common_headers[][2] = {
    {"Content-Security-Policy", "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
                                "connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
                                "frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
};

static const char *header(struct evhttp_request *request, const char *name) {
  return evhttp_find_header(evhttp_request_get_input_headers(request), name);
}

// The body is what the request's output buffer holds.
static void reply(struct evhttp_request *request, int status, const char *media_type) {
  struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
  struct evbuffer *body = evhttp_request_get_output_buffer(request);
  for (size_t i = 0; i < COUNT_OF(common_headers); i++)
    evhttp_add_header(headers, common_headers[i][0], common_headers[i][1]);
  if (!evhttp_find_header(headers, "Cache-Control")) evhttp_add_header(headers, "Cache-Control", "no-cache");
  evhttp_add_header(headers, "Content-Type", media_type);
  if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD) evbuffer_drain(body, evbuffer_get_length(body));
  evhttp_send_reply(request, status, NULL, NULL);
}

static void reply_text(struct evhttp_request *request, int status, const char *text) {
  evbuffer_add_printf(evhttp_request_get_output_buffer(request), "%s\n", text);
  reply(request, status, plain_text);
}

static void serve_health(struct evhttp_request *request) {
  if (net_options->store.failure())
    reply_text(request, HTTP_SERVUNAVAIL, "the world cannot be saved");
  else
    reply_text(request, HTTP_OK, "ok");
}

static void serve_metrics(struct evhttp_request *request) {
  static const char scheme[] = "Bearer ";
  const char *offered = header(request, "Authorization");
  bool has_token = offered && evutil_ascii_strncasecmp(offered, scheme, strlen(scheme)) == 0 &&
                   links_match(SECRET_METRICS, offered + strlen(scheme));
  if (has_token || limits.public_metrics > 0) {
    metrics_write(evhttp_request_get_output_buffer(request));
    reply(request, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8");
  } else {
    evhttp_add_header(evhttp_request_get_output_headers(request), "WWW-Authenticate", "Bearer");
    reply_text(request, HTTP_UNAUTHORIZED, "Send the metrics token from the world's links.txt as a bearer token.");
  }
}

// A program other than a browser sends no Origin, and needs a secret like anyone else.
static void serve_socket(struct evhttp_request *request) {
  const char *origin = header(request, "Origin");
  if (origin && !site_accepts_origin(origin, header(request, "Host")))
    reply_text(request, HTTP_FORBIDDEN, "Only this world's own page may connect.");
  else if (!client_accept(request))
    reply_text(request, HTTP_BADREQUEST, "This address takes a WebSocket.");
}

static void serve_page(struct evhttp_request *request, const char *path) {
  const char *media_type;
  int status = page_files_answer(request, path, &media_type);
  if (status == HTTP_NOTFOUND)
    reply_text(request, status, "There is no such page.");
  else
    reply(request, status, media_type);
}

static void serve_media(struct evhttp_request *request) {
  const char *media_type;
  int status = media_answer(request, &media_type);
  if (status == HTTP_OK)
    reply(request, status, media_type);
  else
    reply_text(request, status, status == HTTP_NOTFOUND ? "There is no such file." : "Only players get media.");
}

static void serve_api(struct evhttp_request *request) {
  const char *json = net_options->api_json ? net_options->api_json() : NULL;
  if (json) {
    evbuffer_add_reference(evhttp_request_get_output_buffer(request), json, strlen(json), NULL, NULL);
    reply(request, HTTP_OK, "application/json");
  } else {
    reply_text(request, HTTP_INTERNAL, "The API could not be listed.");
  }
}

void routes_answer(struct evhttp_request *request, void *unused) {
  (void)unused;
  const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request)), *host = header(request, "Host");
  path = path ? path + (*path == '/') : "";
  if (strcmp(path, "healthz") == 0)
    serve_health(request);
  else if (!host || !site_accepts_host(host))
    reply_text(request, HTTP_FORBIDDEN,
               "This world does not go by that name. Its operator can give it one with --url.");
  else if (strcmp(path, "socket") == 0)
    serve_socket(request);
  else if (strcmp(path, "metrics") == 0)
    serve_metrics(request);
  else if (strcmp(path, "media") == 0)
    serve_media(request);
  else if (strcmp(path, "api.json") == 0)
    serve_api(request);
  else
    serve_page(request, path);
}
