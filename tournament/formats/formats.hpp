// The list of formats, with their names in a config. For each, a file in this folder defines the
// function make_FORMAT. docs/formats.md states their rules.
#pragma once

#include <cstdint>
#include <memory>

#define CONNECTK_FORMATS(ENTRY)     \
  ENTRY(round_robin, "round-robin") \
  ENTRY(gauntlet, "gauntlet")       \
  ENTRY(swiss, "swiss")             \
  ENTRY(knockout, "knockout")

namespace connectk {

class Schedule;
struct Rules;
struct Sprt;

#define CONNECTK_ENUMERATE(format, name) format,
enum class Format : std::uint8_t { CONNECTK_FORMATS(CONNECTK_ENUMERATE) };
#undef CONNECTK_ENUMERATE

#define CONNECTK_DECLARE(format, name) std::unique_ptr<Schedule> make_##format(const Rules& rules);
CONNECTK_FORMATS(CONNECTK_DECLARE)
#undef CONNECTK_DECLARE

// Not a format of its own, but a way to end a match of two early.
std::unique_ptr<Schedule> make_sprt_match(const Rules& rules, const Sprt& test);

}  // namespace connectk
