#include "server/page_files.h"
#include "base/assets.h"
#include "base/digest.h"
#include "base/memory.h"
#include <event2/buffer.h>
#include <fnmatch.h>
#include <nettle/base16.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { VERSION_BYTES = 8 };

#define SCRIPT "text/javascript; charset=utf-8"

typedef struct {
  const char *path, *media_type;
} PageFile;

// The first is the one that names the others.
static const PageFile files[] = {
    {"index.html", "text/html; charset=utf-8"},
    {"app.js", SCRIPT},
    {"app.css", "text/css; charset=utf-8"},
    {"runtime.wasm", "application/wasm"},
};

static const Asset *asset_of(const PageFile *file, bool gzipped) {
  char name[64];
  snprintf(name, sizeof name, "page/%s%s", file->path, gzipped ? ".gz" : "");
  return asset_find(name);
}

const char *page_version(void) {
  static char version[BASE16_ENCODE_LENGTH(VERSION_BYTES) + 1];
  if (*version) return version;
  uint8_t sums[COUNT_OF(files)][SHA256_DIGEST_SIZE], sum[SHA256_DIGEST_SIZE];
  for (size_t i = 0; i < COUNT_OF(files); i++) {
    const Asset *asset = asset_of(&files[i], false);
    digest_sha256(asset->bytes, asset->length, sums[i]);
  }
  digest_sha256(sums, sizeof sums, sum);
  base16_encode_update(version, VERSION_BYTES, sum);
  return version;
}

static bool accepts_gzip(const char *accepted) {
  const char *found = accepted ? strstr(accepted, "gzip") : NULL;
  int weight_at = 0;
  if (found) sscanf(found, "gzip ; q=%n", &weight_at);
  return found && (weight_at == 0 || strtod(found + weight_at, NULL) > 0);
}

static void put_index(struct evbuffer *body) {
  static const char placeholder[] = "VERSION";
  const char *rest = asset_of(files, false)->bytes;
  for (const char *found; (found = strstr(rest, placeholder)); rest = found + strlen(placeholder))
    evbuffer_add_printf(body, "%.*s%s", (int)(found - rest), rest, page_version());
  evbuffer_add(body, rest, strlen(rest));
}

static int answer(struct evhttp_request *request, const PageFile *file, bool is_versioned) {
  struct evkeyvalq *asked = evhttp_request_get_input_headers(request);
  struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
  struct evbuffer *body = evhttp_request_get_output_buffer(request);
  bool gzipped = file != files && accepts_gzip(evhttp_find_header(asked, "Accept-Encoding"));
  char tag[64];
  snprintf(tag, sizeof tag, "\"%s%s\"", page_version(), gzipped ? "-gzip" : "");
  evhttp_add_header(headers, "ETag", tag);
  evhttp_add_header(headers, "Vary", "Accept-Encoding");
  if (is_versioned) evhttp_add_header(headers, "Cache-Control", "max-age=31536000, immutable");
  const char *held = evhttp_find_header(asked, "If-None-Match");
  if (held && strstr(held, tag)) return HTTP_NOTMODIFIED;
  if (gzipped) evhttp_add_header(headers, "Content-Encoding", "gzip");
  const Asset *asset = asset_of(file, gzipped);
  if (file == files)
    put_index(body);
  else
    evbuffer_add_reference(body, asset->bytes, asset->length, NULL, NULL);
  return HTTP_OK;
}

// A part of the script has a hash of its content in its name, which makes that its version.
static bool is_part(const PageFile *file) { return fnmatch("part-*.js", file->path, 0) == 0 && asset_of(file, false); }

int page_files_answer(struct evhttp_request *request, const char *path, const char **media_type) {
  PageFile part = {path, SCRIPT};
  if (is_part(&part)) {
    *media_type = part.media_type;
    return answer(request, &part, true);
  }
  for (const PageFile *file = files; file < files + COUNT_OF(files); file++) {
    if (strcmp(file->path, *path ? path : files->path) != 0) continue;
    const char *version = file == files ? NULL : evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request));
    if (version && strcmp(version, page_version()) != 0) break;
    *media_type = file->media_type;
    return answer(request, file, version != NULL);
  }
  return HTTP_NOTFOUND;
}
