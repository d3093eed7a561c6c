#include "python/bindings/settings.hpp"

#include <fmt/core.h>

#include "agents/default_limits.hpp"
#include "util/parallel.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::python {
namespace {

// Takes the place of Python's own exception, if one is pending.
Error wrong_type(nb::handle value, std::string_view expected) {
  PyErr_Clear();
  return Error(fmt::format("expected {}, not {}", expected, nb::inst_name(value).c_str()));
}

// The library's parsers then check the range, and word the refusal.
std::string integer_text(nb::handle value) {
  const nb::object number = nb::steal(PyNumber_Index(value.ptr()));
  const nb::object text = nb::steal(number.is_valid() ? PyObject_Str(number.ptr()) : nullptr);
  if (!text.is_valid() || nb::isinstance<nb::bool_>(value))
    throw wrong_type(value, "a whole number");
  return to_text(text);
}

double to_real(nb::handle value) {
  const double number = PyFloat_AsDouble(value.ptr());
  if (PyErr_Occurred()) throw wrong_type(value, "a number");
  return number;
}

}  // namespace

std::int64_t to_integer(nb::handle value, std::int64_t least, std::int64_t most) {
  return parse_integer(integer_text(value), least, most);
}

std::string to_text(nb::handle value) {
  Py_ssize_t size = 0;
  const char* const bytes = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
  if (!bytes) throw wrong_type(value, "text in Unicode");
  return {bytes, static_cast<std::size_t>(size)};
}

int Settings::integer(const char* name, int least, int most) const {
  return static_cast<int>(
      get(name, [=](nb::handle value) { return to_integer(value, least, most); }));
}

double Settings::real(const char* name, double least, double most) const {
  return get(name, [=](nb::handle value) {
    return parse_real(fmt::format("{}", to_real(value)), least, most);
  });
}

bool Settings::flag(const char* name) const {
  return get(name, [](nb::handle value) {
    const int truth = PyObject_IsTrue(value.ptr());
    if (truth < 0) throw wrong_type(value, "True or False");
    return truth != 0;
  });
}

std::uint64_t Settings::seed() const {
  return get("seed", [](nb::handle value) { return parse_seed(integer_text(value)); });
}

std::filesystem::path Settings::path(const char* name) const {
  return get(name, [](nb::handle value) {
    PyObject* bytes = nullptr;
    if (PyUnicode_FSConverter(value.ptr(), static_cast<void*>(&bytes)) == 0)
      throw wrong_type(value, "a path");
    std::filesystem::path path = nb::steal<nb::bytes>(bytes).c_str();
    if (path.empty()) throw Error("the path is empty");
    return path;
  });
}

std::optional<std::chrono::nanoseconds> Settings::duration(const char* name) const {
  if (!has(name)) return std::nullopt;
  return get(name, [](nb::handle value) {
    return parse_duration(nb::isinstance<nb::str>(value) ? to_text(value)
                                                         : fmt::format("{:.9f}s", to_real(value)));
  });
}

Shape Settings::shape() const {
  return {integer("width", 1, Shape::max_side), integer("height", 1, Shape::max_side),
          integer("k", Shape::min_k, Shape::max_k)};
}

BoardArray Settings::board() const { return {shape(), array_layout(text("layout"))}; }

int Settings::threads() const {
  return threads_or_all(has("threads") ? integer("threads", 1, 1024) : 0);
}

std::uint64_t Settings::memory() const {
  if (!has("memory")) return 0;
  return get("memory", [](nb::handle value) -> std::uint64_t {
    return nb::isinstance<nb::str>(value) ? parse_size(to_text(value))
                                          : to_integer(value, 1 << 10, std::int64_t{1} << 50);
  });
}

SolverOptions Settings::solver() const {
  const bool is_switch = !has("book") || nb::isinstance<nb::bool_>((*this)["book"]);
  return {.memory = memory(),
          .threads = threads(),
          .use_book = !has("book") || flag("book"),
          .book_file = is_switch ? std::filesystem::path() : path("book"),
          .journal = has("journal") ? path("journal") : std::filesystem::path()};
}

analysis::BotEntry Settings::agent(const char* name) const {
  const Shape board = shape();
  const auto move_time = duration("move_time");
  return get(name, [&](nb::handle value) {
    const std::string words =
        to_text(nb::hasattr(value, "__fspath__") ? value.attr("__fspath__")() : nb::borrow(value));
    return analysis::bot_entry(words, board, move_time, default_move_time(parse_agent_spec(words)));
  });
}

}  // namespace connectk::python
