// Reads a JSON object that may hold anything. Each accessor returns a value of the type and range
// that was asked for, or throws an Error that names the field. A null counts as missing.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace connectk::play {

class Fields {
 public:
  explicit Fields(std::string_view json);

  bool has(std::string_view key) const;

  bool flag(std::string_view key) const;  // False if it is missing.
  const std::string& text(std::string_view key) const;
  Fields object(std::string_view key) const;
  std::vector<Fields> objects(std::string_view key) const;

  // Whole numbers from 0 to `most`.
  std::int64_t long_number(std::string_view key, std::int64_t most) const;
  int number(std::string_view key, int most = 1'000'000'000) const;
  std::vector<int> numbers(std::string_view key, int most) const;

 private:
  Fields(const Fields& parent, const nlohmann::json& part, std::string_view key);

  const nlohmann::json& at(std::string_view key) const;
  const nlohmann::json& list(std::string_view key) const;

  std::shared_ptr<const nlohmann::json> object_;  // Shares in the whole document.
};

}  // namespace connectk::play
