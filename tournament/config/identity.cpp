#include "tournament/config/identity.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <system_error>

#include <fmt/core.h>

#include "util/file.hpp"
#include "util/random.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t hash_digits = 16;

void mix_text(std::uint64_t& hash, std::string_view text) {
  for (const unsigned char byte : text) hash = Random(hash ^ byte).next();
}

std::string digits_of(std::uint64_t hash) { return fmt::format("{:0{}x}", hash, hash_digits); }

bool is_file(const fs::path& path) {
  std::error_code unreachable;
  return fs::is_regular_file(path, unreachable);
}

bool is_folder(const fs::path& path) {
  std::error_code unreachable;
  return fs::is_directory(path, unreachable);
}

// Each `line_end` counts as `plain`.
std::string hash_of_bytes(const fs::path& file, std::string_view line_end, std::string_view plain) {
  std::uint64_t hash = 0;
  File contents(file, File::Mode::read);
  std::string piece;
  for (bool more = true; more;) {
    more = contents.read_more(piece);
    if (more && piece.ends_with('\r')) continue;
    mix_text(hash, replaced(hash == 0 ? without_byte_order_mark(piece) : piece, line_end, plain));
    piece.clear();
  }
  return digits_of(hash);
}

// Python lists a folder to find its modules, and those count only once they are loaded.
std::string hash_of_listing(const fs::path& folder) {
  std::set<std::string> names;
  std::error_code unreachable;
  for (const auto& entry : fs::directory_iterator(folder, unreachable)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with('.') && !name.ends_with(".py") && name != "__pycache__")
      names.insert(name);
  }
  std::uint64_t hash = 0;
  for (const std::string& name : names) mix_text(hash, name + '/');
  return digits_of(hash);
}

// A file that is a link keeps its own name, but a folder has only one.
fs::path resolved(const fs::path& path) {
  std::error_code unreachable;
  const fs::path whole = fs::absolute(path / ".", unreachable).parent_path();
  if (is_folder(whole)) return fs::canonical(whole, unreachable);
  return fs::weakly_canonical(whole.parent_path(), unreachable) / whole.filename();
}

// An interpreter or a tool of the system, which may differ between machines.
bool is_launcher(const fs::path& program) {
  constexpr std::array interpreters{"python", "pypy", "node", "java", "julia", "ruby", "dotnet"};
  const std::string name = program.filename().string();
  return !program.has_parent_path() || program.parent_path() == "/usr/bin" ||
         program.parent_path() == "/bin" ||
         std::ranges::count(interpreters, name.substr(0, name.find_first_of("0123456789"))) > 0;
}

// The program, or else its script. Later words may name files that it writes.
const std::string* entry_point(const std::vector<std::string>& command, const fs::path& folder) {
  for (const std::string& word : command) {
    const bool runs_another = (&word == command.data() || contains(word, "/")) && is_launcher(word);
    if (!runs_another && is_file(folder / word)) return &word;
  }
  return nullptr;
}

// The file that a value of the option stands for, if any.
std::optional<fs::path> file_for(const std::string& key, const std::string& value,
                                 const AgentSpec& spec, const AgentType& type) {
  const auto option = std::ranges::find(type.options, key, &AgentOption::name);
  const bool names_file =
      key == "file" || option->kind == AgentOption::Kind::file ||
      (key == "command" && &value == entry_point(spec.options.at(key), spec.folder));
  if (!names_file) return std::nullopt;
  const fs::path path = resolved(spec.folder / value);
  const fs::path file = is_folder(path) ? path / "main.py" : path;
  return is_file(file) ? std::optional(file) : std::nullopt;
}

// Or else the copy that was unpacked from an archive.
bool holds_packages(const fs::path& folder) {
  const std::string name = folder.filename().string();
  return name.starts_with('.') || name.starts_with("connectk-bot-") ||
         name.ends_with("-packages") || name == "node_modules" || is_file(folder / "pyvenv.cfg") ||
         is_folder(folder / "conda-meta");
}

std::optional<std::string> name_within(const fs::path& folder, const fs::path& file) {
  const fs::path name = file.lexically_relative(folder);
  if (name.empty() || name == "." || *name.begin() == "..") return std::nullopt;
  if (folder == "/" && name.has_parent_path()) return std::nullopt;
  for (fs::path above = is_folder(file) ? name : name.parent_path(); !above.empty();
       above = above.parent_path()) {
    if (holds_packages(folder / above)) return std::nullopt;
  }
  return printable(name.string());
}

// A Python file outside the bot's folder, that is neither Python's own nor an installed package's.
bool is_own_module(const fs::path& file, const fs::path& home) {
  const std::string text = file.string();
  if (!text.ends_with(".py") || contains(text, "/lib/py") || contains(text, "/lib64/py") ||
      contains(text, "/etc/py"))
    return false;
  for (fs::path above = file.parent_path();
       above.has_filename() && !home.string().starts_with(above.string() + '/');
       above = above.parent_path()) {
    if (holds_packages(above)) return false;
  }
  return true;
}

// As version 0.1 wrote it, which only hashed what a config names by a relative path.
std::string describe_agent(const AgentSpec& spec) {
  std::string text = spec.type;
  char separator = ':';
  for (const auto& [key, values] : spec.options) {
    for (std::size_t n = 0; n < values.size(); ++n) {
      text += fmt::format("{}{}={}", separator, key, printable(values[n]));
      separator = ',';
      if ((key != "file" && (key != "command" || n > 1)) || values[n].starts_with('/')) continue;
      const fs::path file = spec.folder / values[n];
      if (is_file(file)) text += '@' + hash_of_bytes(file, "\r", "");
    }
  }
  return text;
}

// The file's name, if two descriptions first differ in the hash of one.
std::optional<std::string_view> edited_file(std::string_view one, std::string_view other) {
  const std::size_t same = std::ranges::mismatch(one, other).in1 - one.begin();
  const std::size_t mark = one.substr(0, same).rfind('@');
  const bool in_hash = mark != std::string_view::npos && same <= mark + hash_digits &&
                       made_of(one.substr(mark + 1, hash_digits), "0123456789abcdef");
  if (!in_hash) return std::nullopt;
  return split(one.substr(0, mark), '=').back();
}

}  // namespace

std::optional<std::string> hash_of_file(const fs::path& file) {
  if (is_folder(file)) return hash_of_listing(file);
  if (!is_file(file)) return std::nullopt;
  return hash_of_bytes(file, "\r\n", "\n");
}

BotFolder::BotFolder(const AgentSpec& spec, const AgentType& type)
    : working_(resolved(spec.folder / ".")) {
  for (const auto& [key, values] : spec.options) {
    for (const std::string& value : values) {
      if (const auto file = file_for(key, value, spec, type)) {
        named_.push_back(*file);
      } else if (key == "command" && !is_launcher(value) && is_file(spec.folder / value)) {
        arguments_.push_back(resolved(spec.folder / value));
      }
    }
  }
  home_ = named_.empty() ? working_ : named_.front().parent_path();
}

std::optional<std::string> BotFolder::name_of(const fs::path& file) const {
  fs::path path = resolved(file);
  // Python reads a module's cache in place of the module, once it has checked that they agree.
  if (path.parent_path().filename() == "__pycache__") {
    const std::string cache = path.filename().string();
    path = path.parent_path().parent_path() / (cache.substr(0, cache.find('.')) + ".py");
  }
  if (path == home_ || path == working_) return std::nullopt;
  if (auto name = name_within(home_, path)) return name;
  if (const auto name = name_within(working_, path)) return "./" + *name;
  if (is_own_module(path, home_)) return printable(path.lexically_relative(home_).string());
  if (std::ranges::count(named_, path) + std::ranges::count(arguments_, path) == 0)
    return std::nullopt;
  return printable(path.string());
}

fs::path BotFolder::path_of(const std::string& name) const {
  return (name.starts_with("./") ? working_ / name : home_ / name).lexically_normal();
}

PlayerRecord identify(std::string name, const AgentSpec& spec, const AgentType& type) {
  PlayerRecord player{std::move(name), describe_agent(spec)};
  const BotFolder folder(spec, type);
  std::uint64_t signature = 0;
  mix_text(signature, spec.type);
  for (const auto& [key, values] : spec.options) {
    for (const std::string& value : values) {
      const std::optional<fs::path> file = file_for(key, value, spec, type);
      const std::string content = file ? hash_of_file(*file).value_or("") : value;
      if (file) player.files[folder.name_of(*file).value_or(value)] = content;
      mix_text(signature, fmt::format("\n{}={}", key, content));
    }
  }
  if (!player.files.empty()) player.signature = digits_of(signature);
  return player;
}

std::optional<std::string> find_difference(const PlayerRecord& earlier, const PlayerRecord& now) {
  const auto edit = [&](std::string_view file, std::string_view how = "edited") {
    return fmt::format("the file {} of agent {} was {}", quoted(file), quoted(now.name), how);
  };
  for (const auto& [file, was] : earlier.files) {
    const auto is = now.files.find(file);
    if (is == now.files.end() || was == written_file || is->second == written_file) continue;
    if (is->second == was) continue;
    if (was.empty()) return edit(file, "added");
    return edit(file, is->second.empty() ? "removed" : "edited");
  }
  const bool both_signed = !earlier.signature.empty() && !now.signature.empty();
  if (both_signed ? earlier.signature == now.signature : earlier.agent == now.agent)
    return std::nullopt;
  if (const auto file = edited_file(earlier.agent, now.agent)) return edit(*file);
  return fmt::format("agent {} was {} and is now {}", quoted(now.name), printable(earlier.agent),
                     printable(now.agent));
}

void add_files(PlayerRecord& player, const PlayerRecord& other) {
  for (const auto& [file, hash] : other.files) {
    if (hash == written_file || !player.files.contains(file)) player.files[file] = hash;
  }
}

}  // namespace connectk
