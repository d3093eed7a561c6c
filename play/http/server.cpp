#include "play/http/server.hpp"

#include <netinet/in.h>
#include <sys/select.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <future>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <httplib.h>

#include <connectk/error.hpp>

#include "play/api/api.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {

// The game's files in web/, which the build puts into the program.
std::optional<std::string_view> page_file(std::string_view path);

}  // namespace connectk

namespace connectk::play {
namespace {

using httplib::Request;
using httplib::Response;
using Handled = httplib::Server::HandlerResponse;
using namespace std::chrono_literals;

constexpr const char* loopback = "127.0.0.1";
constexpr std::string_view api_prefix = "/api/";
constexpr std::string_view digits = "0123456789";
constexpr std::size_t longest_path = 200;
constexpr std::size_t largest_body = std::size_t{64} << 10;
constexpr std::size_t largest_file = std::size_t{16} << 20;
// Browsers open connections ahead of need, and each holds a thread while it idles.
constexpr std::size_t thread_count = 32;

constexpr std::array<std::pair<std::string_view, const char*>, 4> media_types{{
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
}};

void send(Response& response, const Reply& reply) {
  response.status = reply.status;
  response.set_content(reply.json, "application/json");
}

Reply too_large(std::size_t limit) {
  return refusal(413, "the request is larger than " + format_size(limit));
}

// Any other name may be a stranger's that was pointed here. The port may be a tunnel's.
bool is_our_host(std::string_view host) {
  const std::size_t colon = host.find(':');
  if (colon != std::string_view::npos && !made_of(host.substr(colon + 1), digits)) return false;
  const std::string name = lower_case(host.substr(0, colon));
  return name == loopback || name == "localhost";
}

// The library's limit on size holds only for a plain body of a stated length.
std::optional<Reply> check_body(const Request& request) {
  if (request.has_header("Transfer-Encoding") ||
      request.get_header_value_count("Content-Length") != 1 ||
      !made_of(request.get_header_value("Content-Length"), digits)) {
    return refusal(411, "the request must state its Content-Length");
  }
  const std::string type = lower_case(request.get_header_value("Content-Type"));
  if (trimmed(split(type, ';').front()) != "application/json" ||
      request.has_header("Content-Encoding")) {
    return refusal(415, "the request must be plain application/json");
  }
  return std::nullopt;
}

// From the headers alone, before any of the body is read.
std::optional<Reply> check(const Request& request) {
  const std::string host = request.get_header_value("Host");
  if (request.get_header_value_count("Host") != 1 || !is_our_host(host)) {
    return refusal(403, "this server answers only as 127.0.0.1 or localhost");
  }
  for (auto [origin, end] = request.headers.equal_range("Origin"); origin != end; ++origin) {
    if (origin->second != "http://" + host) return refusal(403, "only the game's own page may ask");
  }
  if (!request.path.starts_with('/') || request.path.size() > longest_path) {
    return refusal(404, "there is no such page");
  }
  const bool takes_post = request.path.starts_with(api_prefix) && request.path != "/api/state";
  if (takes_post ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
    return refusal(405, takes_post ? "this takes POST" : "this takes GET");
  }
  return takes_post ? check_body(request) : std::nullopt;
}

// The library has no switch for either, and its compression takes far longer than sending does.
void ignore_ranges_and_compression(const Request& request) {
  auto& own = const_cast<Request&>(request);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
  own.ranges.clear();
  own.headers.erase("Accept-Encoding");
}

void send_file(Response& response, std::string_view path) {
  if (path.empty()) path = "index.html";
  const std::optional<std::string_view> bytes = page_file(path);
  for (const auto& [ending, type] : media_types) {
    if (!bytes || !path.ends_with(ending)) continue;
    response.status = 200;
    response.set_content(bytes->data(), bytes->size(), type);
    return;
  }
  send(response, refusal(404, "there is no such page"));
}

void route(httplib::Server& http, Api& api) {
  http.set_pre_routing_handler([&api](const Request& request, Response& response) {
    ignore_ranges_and_compression(request);
    if (const std::optional<Reply> refused = check(request)) {
      send(response, *refused);
    } else if (request.method == "POST") {
      return Handled::Unhandled;
    } else if (request.path.starts_with(api_prefix)) {
      send(response, api.state());
    } else {
      send_file(response, std::string_view(request.path).substr(1));
    }
    return Handled::Handled;
  });
  http.Post("/api/.*", [&api](const Request& request, Response& response) {
    const std::string_view name = std::string_view(request.path).substr(api_prefix.size());
    const bool fits = name == "open" || request.body.size() <= largest_body;
    send(response, fits ? api.post(name, request.body) : too_large(largest_body));
  });
}

// For what the library refuses by itself, and for what nothing else caught.
void explain_failures(httplib::Server& http) {
  http.set_error_handler(httplib::Server::Handler([](const Request& request, Response& response) {
    ignore_ranges_and_compression(request);
    if (!response.body.empty()) return;
    send(response, response.status == 413 ? too_large(largest_file)
                                          : refusal(response.status, "the request is malformed"));
  }));
  http.set_exception_handler([](const Request&, Response& response, const std::exception_ptr&) {
    send(response, refusal(500, "the server could not finish that"));
  });
}

// The library aborts if it cannot start one of its threads, so they are tried first.
void try_threads() {
  try {
    std::vector<std::jthread> threads(thread_count + 1);
    for (std::jthread& thread : threads) thread = std::jthread([] {});
  } catch (const std::system_error&) {
    throw Error(
        "there is too little memory for the server's threads; raise the limit with ulimit, "
        "or play with --terminal",
        Error::Kind::failure);
  }
}

// The library waits for every connection to end, and does not say which they are.
void hang_up_on_clients(int port) {
  for (int descriptor = 0; descriptor < FD_SETSIZE; ++descriptor) {
    sockaddr_in local{};
    socklen_t size = sizeof local;
    if (getsockname(descriptor, reinterpret_cast<sockaddr*>(&local), &size) == 0 &&
        local.sin_family == AF_INET && ntohl(local.sin_addr.s_addr) == INADDR_LOOPBACK &&
        ntohs(local.sin_port) == port) {
      shutdown(descriptor, SHUT_RDWR);
    }
  }
}

}  // namespace

Server::Server(std::optional<int> port, const OnNote& on_note) {
  try_threads();
  const int wanted = port.value_or(default_port);
  if (take_port(wanted)) return;
  const std::string trouble =
      errno == EADDRINUSE
          ? fmt::format("port {} is taken", wanted)
          : fmt::format("cannot use port {}: {}", wanted, std::generic_category().message(errno));
  if (port || !take_port(0)) {
    throw Error(trouble + "; choose another with --port, where 0 is any free one",
                Error::Kind::failure);
  }
  on_note(fmt::format("{}; using {} instead", trouble, port_));
}

Server::~Server() = default;

bool Server::take_port(int port) {
  // Later versions of the library give a server no second try.
  http_ = std::make_unique<httplib::Server>();
  http_->new_task_queue = [] { return new httplib::ThreadPool(thread_count); };
  // The library's own choice, SO_REUSEPORT, would let two servers share one port.
  http_->set_socket_options([this](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    socket_ = socket;
  });
  http_->set_tcp_nodelay(true);
  http_->set_payload_max_length(largest_file);
  // Else the unread body of a refused request would be taken for the next request.
  http_->set_keep_alive_max_count(1);
  http_->set_default_headers({
      {"Content-Security-Policy",
       "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'"},
      {"X-Content-Type-Options", "nosniff"},
      {"Cache-Control", "no-store"},
  });
  explain_failures(*http_);

  if (port != 0 && !http_->bind_to_port(loopback, port)) return false;
  port_ = port != 0 ? port : http_->bind_to_any_port(loopback);
  // The library's queue of 5 is shorter than the burst with which a browser loads a page.
  return port_ > 0 && listen(socket_, SOMAXCONN) == 0;
}

std::string Server::address() const { return fmt::format("http://{}:{}/", loopback, port_); }

void Server::run(Api& api, const std::stop_token& stop) {
  route(*http_, api);
  auto listening = std::async(std::launch::async, [this] { http_->listen_after_bind(); });
  const auto ends_within = [&listening](std::chrono::milliseconds time) {
    return listening.wait_for(time) == std::future_status::ready;
  };
  // The library misses a stop that comes before it is running.
  while (!stop.stop_requested() || !http_->is_running()) {
    if (ends_within(50ms))
      throw Error("the server can take no more connections", Error::Kind::failure);
  }
  api.stop();
  http_->stop();
  while (!ends_within(100ms)) hang_up_on_clients(port_);
}

}  // namespace connectk::play
