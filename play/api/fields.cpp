#include "play/api/fields.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <connectk/error.hpp>

#include "util/text.hpp"

namespace connectk::play {
namespace {

using Json = nlohmann::json;

// A parsed value takes far more memory than its text.
constexpr int most_parts = 20'000;

Json parse_object(std::string_view text) {
  int parts = 0;
  const auto count = [&parts](int, Json::parse_event_t, const Json&) {
    if (++parts > most_parts) throw Error("the JSON has too many parts");
    return true;
  };
  Json object = Json::parse(text, count, /*allow_exceptions=*/false);
  if (!object.is_object()) throw Error("expected a JSON object, not " + quoted(text));
  return object;
}

void expect(bool holds, std::string_view key, std::string_view kind) {
  if (!holds) throw Error(fmt::format("{} must be {}", quoted(key), kind));
}

std::int64_t to_number(const Json& value, std::string_view key, std::int64_t most) {
  expect(
      value.is_number_unsigned() && value.get<std::uint64_t>() <= static_cast<std::uint64_t>(most),
      key, "a whole number from 0 to " + with_commas(most));
  return value.get<std::int64_t>();
}

}  // namespace

Fields::Fields(std::string_view json) : object_(std::make_shared<Json>(parse_object(json))) {}

Fields::Fields(const Fields& parent, const Json& part, std::string_view key)
    : object_(parent.object_, &part) {
  expect(part.is_object(), key, "an object");
}

bool Fields::has(std::string_view key) const {
  const auto found = object_->find(std::string(key));
  return found != object_->end() && !found->is_null();
}

const Json& Fields::at(std::string_view key) const {
  if (!has(key)) throw Error(quoted(key) + " is missing");
  return object_->at(std::string(key));
}

const Json& Fields::list(std::string_view key) const {
  expect(at(key).is_array(), key, "a list");
  return at(key);
}

bool Fields::flag(std::string_view key) const {
  if (!has(key)) return false;
  expect(at(key).is_boolean(), key, "true or false");
  return at(key).get<bool>();
}

const std::string& Fields::text(std::string_view key) const {
  expect(at(key).is_string(), key, "text");
  return at(key).get_ref<const std::string&>();
}

Fields Fields::object(std::string_view key) const { return {*this, at(key), key}; }

std::vector<Fields> Fields::objects(std::string_view key) const {
  std::vector<Fields> objects;
  for (const Json& item : list(key)) objects.push_back({*this, item, key});
  return objects;
}

std::int64_t Fields::long_number(std::string_view key, std::int64_t most) const {
  return to_number(at(key), key, most);
}

int Fields::number(std::string_view key, int most) const {
  return static_cast<int>(long_number(key, most));
}

std::vector<int> Fields::numbers(std::string_view key, int most) const {
  std::vector<int> numbers;
  for (const Json& item : list(key))
    numbers.push_back(static_cast<int>(to_number(item, key, most)));
  return numbers;
}

}  // namespace connectk::play
