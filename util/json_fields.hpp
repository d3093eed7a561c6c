// Reads a JSON object that may hold anything. Each accessor returns a value of the type and range
// that was asked for, or throws an Error that names the field. A null counts as missing.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace connectk {

class Fields {
 public:
  // A parsed value takes far more memory than its text.
  explicit Fields(std::string_view json, std::size_t most_parts = 20'000);

  bool has(std::string_view key) const;
  bool is(std::string_view key, std::string_view text) const;
  std::vector<std::string> keys() const;

  bool flag(std::string_view key) const;  // False if it is missing.
  const std::string& text(std::string_view key) const;
  Fields object(std::string_view key) const;
  std::vector<Fields> objects(std::string_view key) const;

  // Whole numbers from 0 to `most`.
  std::int64_t long_number(std::string_view key, std::int64_t most) const;
  int number(std::string_view key, int most = 1'000'000'000) const;
  std::vector<std::int64_t> numbers(std::string_view key, std::int64_t most) const;

 private:
  Fields(const Fields& parent, const nlohmann::json& part, std::string_view key);

  const nlohmann::json& at(std::string_view key) const;
  const nlohmann::json& list(std::string_view key) const;

  std::shared_ptr<const nlohmann::json> object_;  // Shares in the whole document.
};

// False for a text that was cut short.
bool is_whole_json(std::string_view text);

}  // namespace connectk
