#include "util/pages.hpp"

#include <sys/mman.h>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/quantities.hpp"

namespace connectk {

Pages::Pages(std::size_t bytes)
    : bytes_(bytes),
      data_(mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
  if (data_ == MAP_FAILED) {
    throw Error(
        fmt::format("cannot get {} of memory for a table; allow it less", format_size(bytes)),
        Error::Kind::failure);
  }
#ifdef MADV_DONTFORK
  // The supervisor of an external bot is a fork, and would hold on to a copy.
  madvise(data_, bytes, MADV_DONTFORK);
#endif
#ifdef MADV_HUGEPAGE
  // Huge pages spare a large table most of its TLB misses. The start is left on small ones,
  // because an easy position is solved in less time than it takes to clear a huge page.
  constexpr std::size_t small_start = 1 << 20;
  if (bytes > small_start) {
    madvise(static_cast<char*>(data_) + small_start, bytes - small_start, MADV_HUGEPAGE);
  }
#endif
}

Pages::~Pages() { munmap(data_, bytes_); }

}  // namespace connectk
