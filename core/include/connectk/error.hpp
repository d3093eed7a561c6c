// The one exception type of connectk's own. Its message is fit to show to a user: it names the
// place, the cause and, where there is one, the way out. The wording may change between releases.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace connectk {

class Error : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t {
    bad_input,  // The request is wrong, and would fail again.
    failure,    // The request is fine, but the work could not be finished.
  };

  explicit Error(const std::string& message, Kind kind = Kind::bad_input)
      : std::runtime_error(message), kind_(kind) {}

  Kind kind() const { return kind_; }

  // The same error with its place in front: "games.txt:7: column 3 is full".
  Error at(const std::string& place) const { return Error(place + ": " + what(), kind_); }

 private:
  Kind kind_;
};

}  // namespace connectk
