// What the server accepts, and the bytes that it sends back. It accepts only requests that were
// meant for it: a page from elsewhere can neither read the game nor change it. For server.cpp
// alone, since Boost is slow to compile.
#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string>

#include <fmt/core.h>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>

#include "play/api/api.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {

// The game's files in web/, which the build puts into the program.
std::optional<std::string_view> page_file(std::string_view path);

}  // namespace connectk

namespace connectk::play {

inline constexpr std::size_t largest_head = std::size_t{32} << 10;

inline constexpr std::array<std::pair<std::string_view, std::string_view>, 4> media_types{{
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
}};

// A request without its body. Unless refused, it is a POST to a route, or else a GET or a HEAD.
struct RequestHead {
  std::string method;
  std::string path;                  // Without the query.
  std::optional<std::string> route;  // What follows "/api/" in the path.
  std::uint64_t body_size = 0;
  std::optional<Reply> refused;
};

// Any other name may be a stranger's that was pointed here. The port may be a tunnel's.
inline bool is_our_host(std::string_view host) {
  const std::size_t colon = host.find(':');
  if (colon != std::string::npos && !made_of(host.substr(colon + 1), "0123456789")) return false;
  const std::string name = lower_case(host.substr(0, colon));
  return name == "127.0.0.1" || name == "localhost";
}

inline std::optional<Reply> check(const RequestHead& head, const boost::beast::http::fields& all) {
  const auto has = [&](const char* name) { return all.count(name) > 0; };
  const auto one = [&](const char* name) {
    return std::string(all.count(name) == 1 ? all[name] : "");
  };
  if (!is_our_host(one("Host"))) {
    return refusal(403, "this server answers only as 127.0.0.1 or localhost");
  }
  if (has("Origin") && one("Origin") != "http://" + one("Host")) {
    return refusal(403, "only the game's own page may ask");
  }
  if (!head.path.starts_with('/')) return refusal(404, "there is no such page");
  if (!head.route || head.route == "state") {
    if (head.method == "GET" || head.method == "HEAD") return std::nullopt;
    return refusal(405, "this takes GET");
  }
  if (head.method != "POST") return refusal(405, "this takes POST");
  if (!has("Content-Length") || has("Transfer-Encoding")) {
    return refusal(411, "the request must state its Content-Length");
  }
  const std::string type = lower_case(one("Content-Type"));
  if (trimmed(split(type, ';').front()) != "application/json" || has("Content-Encoding")) {
    return refusal(415, "the request must be plain application/json");
  }
  return refuse_size(*head.route, head.body_size);
}

// Beast parses the head but does not read it: its limit in 1.74 can miss one that comes in pieces.
inline RequestHead parse_head(const std::string& text) {
  boost::beast::http::request_parser<boost::beast::http::empty_body> parser;
  parser.header_limit(largest_head);
  parser.body_limit(std::numeric_limits<std::uint64_t>::max());  // check() has the limits.
  boost::system::error_code error;
  parser.put(boost::asio::buffer(text), error);
  if (error || !parser.is_header_done())
    return {.refused = refusal(400, "the request is malformed")};

  const std::string target(parser.get().target());
  RequestHead head{std::string(parser.get().method_string()), target.substr(0, target.find('?'))};
  if (head.path.starts_with("/api/")) head.route = head.path.substr(5);
  head.body_size = parser.content_length().value_or(0);
  head.refused = check(head, parser.get());
  return head;
}

inline std::string response(int status, std::string_view type, std::string_view body) {
  return fmt::format(
      "HTTP/1.1 {} {}\r\n"
      "Content-Type: {}\r\n"
      "Content-Length: {}\r\n"
      "Content-Security-Policy: default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; "
      "frame-ancestors 'none'\r\n"
      "X-Content-Type-Options: nosniff\r\n"
      "Cache-Control: no-store\r\n"
      "Connection: close\r\n\r\n{}",
      status, status == 200 ? "OK" : "Error", type, body.size(), body);
}

inline std::string json_response(const Reply& reply) {
  return response(reply.status, "application/json", reply.json);
}

inline std::string file_response(std::string_view path) {
  path = path == "/" ? "index.html" : path.substr(1);
  const std::optional<std::string_view> bytes = page_file(path);
  for (const auto& [ending, type] : media_types) {
    if (bytes && path.ends_with(ending)) return response(200, type, *bytes);
  }
  return json_response(refusal(404, "there is no such page"));
}

}  // namespace connectk::play
