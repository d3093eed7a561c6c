#include "tournament/schedule.hpp"

#include <array>
#include <vector>

#include <connectk/error.hpp>

#include "core/text.hpp"

namespace connectk {
namespace {

constexpr std::array formats{
    Format{"round-robin", make_round_robin},
};

}  // namespace

Format find_format(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Format& format : formats) {
    if (format.name == name) return format;
    names.push_back(format.name);
  }
  throw Error(unknown_word("format", name, names));
}

}  // namespace connectk
