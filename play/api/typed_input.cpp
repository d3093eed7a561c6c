#include "play/api/typed_input.hpp"

#include <array>
#include <optional>
#include <string>

#include <connectk/error.hpp>

#include "core/notation/position_reader.hpp"
#include "play/api/board_json.hpp"
#include "play/session/shape_advice.hpp"

namespace connectk::play {
namespace {

constexpr std::array<std::string_view, 3> shape_fields{"width", "height", "k"};

std::string_view way_out(const Remedy& remedy) {
  if (remedy.setting == Remedy::Setting::shape) return "Check “Columns”, “Rows” and “In a row”.";
  if (remedy.setting != Remedy::Setting::first_column) return "Paste one position at a time.";
  return remedy.value == "0" ? "Turn on “Columns count from 0”."
                             : "Turn off “Columns count from 0”.";
}

}  // namespace

JsonObject parse_pasted(const Fields& request) try {
  const FirstColumn first = request.flag("zero_based") ? FirstColumn::zero : FirstColumn::one;
  return board_json(
      read_whole_text(request.text("text"), read_shape(request.object("shape")), first));
} catch (const Error& error) {
  std::string message = error.what();
  for (const Remedy& remedy : error.remedies()) message.append("\n").append(way_out(remedy));
  throw Error(message);
}

JsonObject check_shape(const Fields& request) {
  const auto typed = [&](std::string_view key) {
    return request.has(key) ? request.number(key) : 0;
  };
  const std::optional<ShapeAdvice> advice =
      advise_on_shape(typed("width"), typed("height"), typed("k"));
  if (!advice) return JsonObject().add("field", nullptr).add("message", "").add("playable", true);
  return JsonObject()
      .add("field", shape_fields[static_cast<std::size_t>(advice->field)])
      .add("message", advice->message)
      .add("playable", advice->playable);
}

}  // namespace connectk::play
