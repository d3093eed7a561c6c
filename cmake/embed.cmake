# Writes the source for connectk_embed(). String literals compile far faster than lists of numbers.
set(text "#include <optional>\n#include <string_view>\n\nnamespace connectk {\n\n")
string(APPEND text
  "std::optional<std::string_view> ${FUNCTION}([[maybe_unused]] std::string_view path) {\n")
foreach(file IN LISTS FILES)
  file(SIZE "${FOLDER}/${file}" size)
  file(READ "${FOLDER}/${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND text "  if (path == \"${file}\") return std::string_view(\"${bytes}\", ${size});\n")
endforeach()
string(APPEND text "  return std::nullopt;\n}\n\n}  // namespace connectk\n")
file(WRITE "${OUTPUT}" "${text}")
