#include "server/site.h"
#include "base/memory.h"
#include <arpa/inet.h>
#include <errno.h>
#include <event2/http.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { ACCEPT_BACKLOG = 1024, HOST_LIMIT = 256 };

static char *address, *public_name, *public_origin;
static int bound_port;

static bool use_url(const char *url, Problem *problem) {
  struct evhttp_uri *uri = evhttp_uri_parse(url);
  const char *scheme = uri ? evhttp_uri_get_scheme(uri) : NULL, *name = uri ? evhttp_uri_get_host(uri) : NULL;
  bool is_secure = scheme && strcasecmp(scheme, "https") == 0;
  bool is_web = (is_secure || (scheme && strcasecmp(scheme, "http") == 0)) && name && *name && !strpbrk(url, "?#@");
  if (is_web) {
    int port = evhttp_uri_get_port(uri);
    bool is_usual = port < 0 || port == (is_secure ? 443 : 80);
    public_name = must_strdup(name);
    public_origin = is_usual ? must_format("%s://%s", scheme, name) : must_format("%s://%s:%d", scheme, name, port);
    address = must_format("%s%s", url, url[strlen(url) - 1] == '/' ? "" : "/");
  }
  if (uri) evhttp_uri_free(uri);
  return is_web || fail(problem, "--url must be an address such as https://build.example.org, not \"%s\"", url);
}

// Leaves `name` alone on a machine that has no address except loopback.
static void find_lan_address(char name[HOST_LIMIT]) {
  struct ifaddrs *interfaces;
  if (getifaddrs(&interfaces) != 0) return;
  for (const struct ifaddrs *item = interfaces; item; item = item->ifa_next) {
    bool is_outward = (item->ifa_flags & IFF_RUNNING) && !(item->ifa_flags & IFF_LOOPBACK);
    if (!is_outward || !item->ifa_addr || item->ifa_addr->sa_family != AF_INET) continue;
    getnameinfo(item->ifa_addr, sizeof(struct sockaddr_in), name, HOST_LIMIT, NULL, 0, NI_NUMERICHOST);
    break;
  }
  freeifaddrs(interfaces);
}

static void use_listener(struct evconnlistener *listener) {
  struct sockaddr_storage bound;
  socklen_t size = sizeof bound;
  char name[HOST_LIMIT] = "", port[8] = "";
  getsockname(evconnlistener_get_fd(listener), (struct sockaddr *)&bound, &size);
  getnameinfo((struct sockaddr *)&bound, size, name, sizeof name, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
  if (strcmp(name, "0.0.0.0") == 0 || strcmp(name, "::") == 0) {
    snprintf(name, sizeof name, "localhost");
    find_lan_address(name);
  }
  bound_port = (int)strtol(port, NULL, 10);
  if (!address) address = must_format(strchr(name, ':') ? "http://[%s]:%s/" : "http://%s:%s/", name, port);
}

static void explain_refusal(const char *listen, int port, Problem *problem) {
  if (errno == EADDRINUSE)
    problem_set(problem, "port %d is in use. Stop the program that has it, or choose another, as in --port %d", port,
                port < 65535 ? port + 1 : port - 1);
  else if (errno == EACCES)
    problem_set(problem, "only root can listen on port %d. Choose a --port above 1023", port);
  else if (errno == EADDRNOTAVAIL)
    problem_set(problem, "%s is not an address of this machine. --listen 0.0.0.0 takes all that it has", listen);
  else
    problem_set(problem, "cannot listen on %s port %d: %s", listen, port, strerror(errno));
}

struct evconnlistener *site_open(struct event_base *base, const char *listen, int port, const char *url,
                                 Problem *problem) {
  if (url && !use_url(url, problem)) return NULL;
  char service[8];
  snprintf(service, sizeof service, "%d", port);
  struct addrinfo *found;
  int error = getaddrinfo(listen, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
  if (error) problem_set(problem, "cannot listen on \"%s\": %s", listen, gai_strerror(error));
  if (error) return NULL;
  unsigned flags = LEV_OPT_REUSEABLE | LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC;
  struct evconnlistener *listener =
      evconnlistener_new_bind(base, NULL, NULL, flags, ACCEPT_BACKLOG, found->ai_addr, (int)found->ai_addrlen);
  if (!listener) explain_refusal(listen, port, problem);
  freeaddrinfo(found);
  if (listener) use_listener(listener);
  return listener;
}

void site_close(void) {
  free(address);
  free(public_name);
  free(public_origin);
  address = public_name = public_origin = NULL;
}

const char *site_address(void) { return address; }
int site_port(void) { return bound_port; }

static bool is_machine_name(const char *name) {
  char machine[HOST_LIMIT] = "";
  gethostname(machine, sizeof machine - 1);
  size_t length = strlen(machine);
  return strncasecmp(name, machine, length) == 0 && (!name[length] || strcasecmp(name + length, ".local") == 0);
}

bool site_accepts_host(const char *host) {
  char name[HOST_LIMIT];
  struct in6_addr numeric;
  if (sscanf(host, "[%255[^]]", name) == 1) return inet_pton(AF_INET6, name, &numeric) == 1;
  if (sscanf(host, "%255[^:]", name) != 1) return false;
  return inet_pton(AF_INET, name, &numeric) == 1 || strcasecmp(name, "localhost") == 0 || is_machine_name(name) ||
         (public_name && strcasecmp(name, public_name) == 0);
}

bool site_accepts_origin(const char *origin, const char *host) {
  const char *authority = strstr(origin, "://");
  return (authority && strcasecmp(authority + 3, host) == 0) ||
         (public_origin && strcasecmp(origin, public_origin) == 0);
}
