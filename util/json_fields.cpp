#include "util/json_fields.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <connectk/error.hpp>

#include "util/text.hpp"

namespace connectk {
namespace {

using Json = nlohmann::json;

Json parse_fields(std::string_view text, std::size_t most_parts) {
  const Json::parser_callback_t count = [&](int, Json::parse_event_t, const Json&) {
    return most_parts-- > 0 ? true : throw Error("the JSON has too many parts");
  };
  Json object =
      Json::parse(text, text.size() > most_parts ? count : nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) throw Error("expected one JSON object, in UTF-8, not " + quoted(text));
  return object;
}

void expect_field(bool holds, std::string_view key, std::string_view kind) {
  if (!holds) throw Error(fmt::format("{} must be {}", quoted(key), kind));
}

std::int64_t whole_number(const Json& value, std::string_view key, std::int64_t most) {
  if (value.is_number_unsigned() && value.get<std::uint64_t>() <= static_cast<std::uint64_t>(most))
    return value.get<std::int64_t>();
  throw Error(
      fmt::format("{} must be a whole number from 0 to {}", quoted(key), with_commas(most)));
}

}  // namespace

Fields::Fields(std::string_view json, std::size_t most_parts)
    : object_(std::make_shared<Json>(parse_fields(json, most_parts))) {}

Fields::Fields(const Fields& parent, const Json& part, std::string_view key)
    : object_(parent.object_, &part) {
  expect_field(part.is_object(), key, "an object");
}

bool Fields::has(std::string_view key) const {
  const auto found = object_->find(std::string(key));
  return found != object_->end() && !found->is_null();
}

bool Fields::is(std::string_view key, std::string_view text) const {
  return has(key) && at(key) == text;
}

const Json& Fields::at(std::string_view key) const {
  if (!has(key)) throw Error(quoted(key) + " is missing");
  return object_->at(std::string(key));
}

const Json& Fields::list(std::string_view key) const {
  expect_field(at(key).is_array(), key, "a list");
  return at(key);
}

bool Fields::flag(std::string_view key) const {
  if (!has(key)) return false;
  expect_field(at(key).is_boolean(), key, "true or false");
  return at(key).get<bool>();
}

const std::string& Fields::text(std::string_view key) const {
  expect_field(at(key).is_string(), key, "text");
  return at(key).get_ref<const std::string&>();
}

Fields Fields::object(std::string_view key) const { return {*this, at(key), key}; }

std::vector<Fields> Fields::objects(std::string_view key) const {
  std::vector<Fields> objects;
  for (const Json& item : list(key)) objects.push_back({*this, item, key});
  return objects;
}

std::vector<std::string> Fields::keys() const {
  std::vector<std::string> keys;
  for (const auto& item : object_->items()) keys.push_back(item.key());
  return keys;
}

std::int64_t Fields::long_number(std::string_view key, std::int64_t most) const {
  return whole_number(at(key), key, most);
}

int Fields::number(std::string_view key, int most) const {
  return static_cast<int>(long_number(key, most));
}

std::vector<std::int64_t> Fields::numbers(std::string_view key, std::int64_t most) const {
  std::vector<std::int64_t> numbers;
  for (const Json& item : list(key)) numbers.push_back(whole_number(item, key, most));
  return numbers;
}

bool is_whole_json(std::string_view text) { return Json::accept(text); }

}  // namespace connectk
