// The one exception type of connectk's own. Its message is fit to show to a user: it names the
// place, the cause and, where there is one, the way out. The wording may change between releases.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace connectk {

// A setting of the caller's that may get past an error. A message names no flag or argument, so
// that each front end can add its own word for the setting. A later release may have more of them.
struct Remedy {
  enum class Setting : std::uint8_t {
    shape,
    first_column,
    format,
    folder,
    book,
    port,
    threads,
    keep_going
  };

  Setting setting;
  std::string value{};  // Such as "6x7" or "0"; empty if no one value is known to do.
};

class Error : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t {
    bad_input,  // The request is wrong, and would fail again.
    failure,    // The request is fine, but the work could not be finished.
  };

  explicit Error(const std::string& message, Kind kind = Kind::bad_input)
      : std::runtime_error(message), kind_(kind) {}

  Kind kind() const { return kind_; }
  const std::vector<Remedy>& remedies() const { return remedies_; }

  Error with(Remedy remedy) const {
    Error error = *this;
    error.remedies_.push_back(std::move(remedy));
    return error;
  }

  // The same error with its place in front: "games.txt:7: column 3 is full".
  Error at(const std::string& place) const {
    Error error(place + ": " + what(), kind_);
    error.remedies_ = remedies_;
    return error;
  }

 private:
  Kind kind_;
  std::vector<Remedy> remedies_;
};

}  // namespace connectk
