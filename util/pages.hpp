// Zeroed memory that costs nothing until it is touched, so a large cap does not slow the start.
#pragma once

#include <cstddef>

namespace connectk {

class Pages {
 public:
  // Throws an Error if the system will not promise that much.
  explicit Pages(std::size_t bytes);
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  void* data() const { return data_; }

 private:
  std::size_t bytes_;
  void* data_;
};

}  // namespace connectk
