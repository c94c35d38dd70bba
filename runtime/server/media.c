#include "server/media.h"
#include "pack/media.h"
#include "server/browsers.h"
#include <event2/buffer.h>
#include <event2/keyvalq_struct.h>

enum { HTTP_FORBIDDEN = 403 };

Secret media_key(const Instance *person) {
  Secret key = {0};
  memcpy(key.digits, browsers_hash(browsers_link_fragment(person)->bytes)->bytes, SECRET_LENGTH);
  return key;
}

static const char *parameter(const struct evkeyvalq *query, const char *name) {
  const char *value = evhttp_find_header(query, name);
  return value ? value : "";
}

static bool is_from_player(const struct evkeyvalq *query) {
  long long id = strtoll(parameter(query, "player"), NULL, 10);
  const Instance *person = id > 0 && id <= INT32_MAX ? people_find((UserId)id) : NULL;
  if (!person || instance_is_on(person, PROP_BANNED) || browsers_is_released(person)) return false;
  size_t mark = value_mark_temporaries();
  Secret key = media_key(person);
  value_drop_temporaries_since(mark);
  return secret_matches(&key, parameter(query, "key"));
}

// Another version is not served, since browsers keep whatever they get for good.
static const MediaFile *find_asked(const struct evkeyvalq *query) {
  const MediaFile *file = media_find(parameter(query, "name"), MEDIA_PICTURE).file;
  if (!file) file = media_find(parameter(query, "name"), MEDIA_SOUND).file;
  return file && file->version == strtoull(parameter(query, "version"), NULL, 16) ? file : NULL;
}

static void release_content(const void *bytes, size_t length, void *keeper) {
  (void)bytes, (void)length;
  text_release(keeper);
}

int media_answer(struct evhttp_request *request, const char **media_type) {
  const char *text = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request));
  struct evkeyvalq query;
  if (evhttp_parse_query_str(text ? text : "", &query) != 0) return HTTP_FORBIDDEN;
  bool is_allowed = is_from_player(&query);
  const MediaFile *file = is_allowed ? find_asked(&query) : NULL;
  evhttp_clear_headers(&query);
  if (!file) return is_allowed ? HTTP_NOTFOUND : HTTP_FORBIDDEN;
  evhttp_add_header(evhttp_request_get_output_headers(request), "Cache-Control",
                    "private, max-age=31536000, immutable");
  evbuffer_add_reference(evhttp_request_get_output_buffer(request), file->content.at, reader_length(file->content),
                         release_content, text_retain(file->keeper));
  *media_type = file->type;
  return HTTP_OK;
}
