#include "play/http/server.hpp"

#include <fcntl.h>

#include <algorithm>
#include <chrono>
#include <list>
#include <thread>
#include <utility>

// Boost 1.74 would otherwise use std::result_of, which C++20 removed.
#define BOOST_ASIO_HAS_STD_INVOKE_RESULT 1

#include <fmt/core.h>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include <connectk/error.hpp>

#include "play/http/dispatcher.hpp"
#include "play/http/protocol.hpp"
#include "util/platform.hpp"
#include "util/quantities.hpp"

namespace connectk::play {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::uint64_t most_connections = 128;  // That keep the server waiting.
constexpr std::uint64_t most_uploads = 2;        // Each may hold megabytes.

// One request and its response. It lives for as long as a handler or a job refers to it.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  using List = std::list<std::weak_ptr<Connection>>;  // From the newest.

  Connection(tcp::socket socket, Dispatcher& dispatcher, List& all)
      : socket_(std::move(socket)), dispatcher_(dispatcher), all_(all) {}

  void start() {
    std::erase_if(all_, [](const auto& each) { return each.expired(); });
    const std::uint64_t most = std::min(most_connections, open_file_limit() / 2);
    make_room(most, [](const Connection& other) { return !other.dispatched_; });
    all_.push_front(weak_from_this());
    asio::async_read_until(socket_, asio::dynamic_buffer(bytes_, largest_head), "\r\n\r\n",
                           [self = shared_from_this()](error_code error, std::size_t size) {
                             if (!error) self->take_head(size);
                             if (error != asio::error::not_found) return;
                             self->send(refusal(431, "the request's headers are larger than " +
                                                         format_size(largest_head)));
                           });
  }

 private:
  // Cuts off the oldest connections that match, until fewer than `most` are left.
  void make_room(std::uint64_t most, bool (*matches)(const Connection&)) {
    std::uint64_t count = 0;
    for (const std::weak_ptr<Connection>& each : all_) {
      const std::shared_ptr<Connection> other = each.lock();
      if (!other || !other->socket_.is_open() || !matches(*other)) continue;
      if (++count >= most) other->socket_.close();
    }
  }

  // The next step, unless the connection has failed or was cut off.
  auto then(void (Connection::*step)()) {
    return [self = shared_from_this(), step](error_code error, std::size_t /*size*/) {
      if (!error) (*self.*step)();
    };
  }

  void take_head(std::size_t size) {
    head_ = parse_head(bytes_.substr(0, size));
    bytes_.erase(0, size);
    const std::uint64_t length = head_.body_size;
    unread_ = length - std::min<std::uint64_t>(length, bytes_.size());
    if (head_.refused) {
      send(*head_.refused);
    } else if (head_.method != "POST") {
      send(head_.route ? json_response(dispatcher_.state()) : file_response(head_.path));
    } else {
      if (length > largest_body) make_room(most_uploads, [](auto& one) { return one.uploading_; });
      uploading_ = length > largest_body;
      bytes_.resize(length);
      const std::size_t read = length - std::exchange(unread_, 0);
      asio::async_read(socket_, asio::buffer(bytes_) + read, then(&Connection::dispatch));
    }
  }

  void dispatch() {
    dispatched_ = true;
    dispatcher_.post(head_.route.value_or(""), std::string(std::move(bytes_)),
                     [self = shared_from_this()](const Reply& reply) { self->send(reply); });
  }

  void send(const Reply& reply) { send(json_response(reply)); }

  void send(std::string response) {
    dispatched_ = false;
    bytes_ = std::move(response);
    if (head_.method == "HEAD") bytes_.resize(bytes_.find("\r\n\r\n") + 4);
    asio::async_write(socket_, asio::buffer(bytes_), then(&Connection::skip_body));
  }

  // To close with a body unread resets the connection, and a browser then misses the refusal.
  void skip_body() {
    if (unread_ == 0) return;
    bytes_.resize(std::min<std::uint64_t>(unread_, largest_body));
    unread_ -= bytes_.size();
    asio::async_read(socket_, asio::buffer(bytes_), then(&Connection::skip_body));
  }

  tcp::socket socket_;
  Dispatcher& dispatcher_;
  List& all_;
  RequestHead head_;
  std::string bytes_;         // The head, then the body, then the response.
  std::uint64_t unread_ = 0;  // Of the body.
  bool uploading_ = false;
  bool dispatched_ = false;  // The client waits for the server, rather than the reverse.
};

error_code listen(tcp::acceptor& acceptor, int port) try {
  acceptor = tcp::acceptor(acceptor.get_executor(),
                           {asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)});
  fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);  // Or the browser would hold the port.
  return {};
} catch (const boost::system::system_error& error) {
  return error.code();
}

void take_port(tcp::acceptor& acceptor, std::optional<int> port, const OnNote& on_note) {
  const int wanted = port.value_or(default_port);
  const error_code error = listen(acceptor, wanted);
  if (!error) return;
  const std::string trouble = error == asio::error::address_in_use
                                  ? fmt::format("port {} is taken", wanted)
                                  : fmt::format("cannot use port {}: {}", wanted, error.message());
  if (port || listen(acceptor, 0)) {
    throw Error(trouble, Error::Kind::failure).with(Remedy{Remedy::Setting::port});
  }
  on_note(fmt::format("{}; using {} instead", trouble, acceptor.local_endpoint().port()));
}

void accept(tcp::acceptor& acceptor, Dispatcher& dispatcher, Connection::List& all) {
  acceptor.async_accept([&](error_code error, tcp::socket socket) {
    // A lack of file descriptors may last a while, and must not make the loop spin.
    if (error) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    accept(acceptor, dispatcher, all);
    if (!error) std::make_shared<Connection>(std::move(socket), dispatcher, all)->start();
  });
}

}  // namespace

void serve(Api& api, const ServerOptions& options, const std::stop_token& stop) {
  asio::io_context loop;
  tcp::acceptor acceptor(loop);
  take_port(acceptor, options.port, options.on_note);
  StateFile file(options.on_note);
  file.read([&api](std::string_view text) { api.restore(text); });
  Dispatcher dispatcher(api, file, [&loop](auto step) { asio::post(loop, std::move(step)); });
  Connection::List connections;
  accept(acceptor, dispatcher, connections);
  options.on_ready(fmt::format("http://127.0.0.1:{}/", acceptor.local_endpoint().port()));

  const std::stop_callback on_stop(stop, [&loop] { loop.stop(); });
  while (!loop.stopped()) {
    try {
      loop.run();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // No memory or no thread was to be had. That ends the one connection, and the page retries.
    }
  }
}

}  // namespace connectk::play
