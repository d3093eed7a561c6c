// Writes one JSON object on one line, with its fields in the order given. The text is always valid
// JSON: a stray byte becomes U+FFFD, and a number that is not finite becomes null.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace connectk {

// A whole number of any size.
struct JsonDigits {
  std::string digits;
};

class JsonObject {
 public:
  // Takes text, numbers, bools, nullptr and objects, and optionals and vectors of those.
  template <class Value>
  JsonObject& add(std::string_view key, const Value& value) {
    if (!fields_.empty()) fields_ += ',';
    write(key);
    fields_ += ':';
    write(value);
    return *this;
  }

  JsonObject& add_all(const JsonObject& other) {
    if (!fields_.empty() && !other.fields_.empty()) fields_ += ',';
    fields_ += other.fields_;
    return *this;
  }

  std::string text() const { return '{' + fields_ + '}'; }

 private:
  void write(std::string_view text);
  void write(double number);
  void write(const char* text) { write(std::string_view(text)); }
  void write(std::nullptr_t) { fields_ += "null"; }
  void write(bool truth) { fields_ += truth ? "true" : "false"; }
  void write(std::integral auto number) { fields_ += std::to_string(number); }
  void write(const JsonDigits& number) { fields_ += number.digits; }
  void write(const JsonObject& object) { fields_ += object.text(); }

  template <class Value>
  void write(const std::optional<Value>& value) {
    value ? write(*value) : write(nullptr);
  }

  template <class Value>
  void write(const std::vector<Value>& values) {
    fields_ += '[';
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (i > 0) fields_ += ',';
      write(values[i]);
    }
    fields_ += ']';
  }

  std::string fields_;
};

}  // namespace connectk
