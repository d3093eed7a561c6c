#include "tournament/config/yaml_tree.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <sstream>
#include <utility>

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <connectk/error.hpp>

#include "util/line_reader.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using Kind = YamlNode::Kind;

constexpr std::string_view merge_key = "<<";

// Whether the first quote in `line`, if it opens a quoted value, is also closed there.
bool closes_its_quote(std::string_view line) {
  const std::size_t start = line.find_first_of("\"'|>");
  if (start == std::string_view::npos || line[start] == '|' || line[start] == '>') return true;
  const char quote = line[start];
  const std::string_view escape = quote == '"' ? "\\" : "''";
  for (std::size_t at = start + 1; at < line.size(); ++at) {
    if (line.substr(at).starts_with(escape)) {
      ++at;
    } else if (line[at] == quote) {
      return true;
    }
  }
  return false;
}

// yaml-cpp ends no line at a carriage return alone, and takes a tab in a blank row for an indent.
// The last line is ended too, or an unclosed quote would be blamed on it.
std::string with_plain_lines(std::string_view text, const std::string& file) {
  LineReader lines(LineReader::Text{file, std::string(text)}, std::string::npos);
  std::string plain;
  while (const auto line = lines.next()) {
    const std::string_view content = trimmed(line->text);
    plain
        .append(content.empty() || content.starts_with('#') ? replaced(line->text, "\t", " ")
                                                            : line->text)
        .push_back('\n');
  }
  return plain;
}

// The parser takes "key:" and a no-break space for plain text, and stumbles only on a later line.
std::string hint_for(std::span<const std::string_view> lines_read) {
  for (int number = 1; const std::string_view line : lines_read) {
    if (line.substr(0, line.find('#')).find(":\xc2\xa0") != std::string_view::npos) {
      return fmt::format("retype the no-break space on line {}", number);
    }
    ++number;
  }
  const std::string_view line = lines_read.back();
  if (line.starts_with("```")) return "remove the ``` lines, which belong to Markdown";
  if (line.find("each: *") != std::string_view::npos) return "put quotes around the pattern";
  if (line.find('\t') != std::string_view::npos) return "indent with spaces, not tabs";
  if (line.find("\xc2\xa0") != std::string_view::npos) return "retype its no-break spaces";
  return "check the indents, brackets and quotes up to here";
}

// Listens to the parser rather than walking yaml-cpp's own nodes, which may hold cycles and
// repeated keys. That way each limit stops the parser at the line that breaks it.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {}

  YamlNode take_root() { return std::move(root_); }

  [[noreturn]] void refuse(int line, const std::string& cause) const {
    throw Error(cause).at(fmt::format("{}:{}", file_, line));
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(started_, true)) {
      refuse(mark.line + 1, "a second YAML document begins here; keep one in a file");
    }
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    finish({Kind::nothing, mark.line + 1}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    // yaml-cpp lets an unclosed quote swallow the rest of the file. "!" counts a quoted value.
    const std::string_view rest = text_.substr(std::min<std::size_t>(mark.pos, text_.size()));
    if (tag == "!" && !closes_its_quote(rest.substr(0, rest.find('\n')))) {
      refuse(mark.line + 1, "a quote is opened but not closed on this line");
    }
    finish({.kind = Kind::scalar, .line = mark.line + 1, .text = value}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      refuse(mark.line + 1, "this alias is inside what it stands for, a cycle that never ends");
    }
    YamlNode copy = found->second;
    copy.line = mark.line + 1;
    count_copy(copy, open_.size(), copy.line);
    finish(std::move(copy), YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open({Kind::list, mark.line + 1}, anchor);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open({Kind::map, mark.line + 1}, anchor);
  }
  void OnMapEnd() override { close(); }

 private:
  struct OpenNode {
    YamlNode node;
    YAML::anchor_t anchor;
    std::optional<YamlNode> key;  // In a map, the key that awaits its value.
    std::map<std::string, int> key_lines;
    std::vector<YamlNode> merged;
  };

  void count(std::size_t nodes, std::size_t depth, int line) {
    if (depth > max_yaml_depth) {
      refuse(line, fmt::format("nested more than {} deep, which no config needs", max_yaml_depth));
    }
    nodes_ += nodes;
    if (nodes_ > max_yaml_nodes) {
      refuse(line, fmt::format("more than {} values, counting all that aliases stand for",
                               with_commas(max_yaml_nodes)));
    }
  }

  // Long text counts as several nodes, so that copies of it cannot fill the memory either.
  void count_copy(const YamlNode& node, std::size_t depth, int line) {
    count(1 + (node.key.size() + node.text.size()) / 256, depth, line);
    for (const YamlNode& child : node.children) count_copy(child, depth + 1, line);
  }

  void open(YamlNode node, YAML::anchor_t anchor) {
    count(0, open_.size() + 1, node.line);
    open_.push_back({std::move(node), anchor});
  }

  void close() {
    OpenNode closed = std::move(open_.back());
    open_.pop_back();
    for (YamlNode& entry : closed.merged) {
      if (closed.key_lines.emplace(entry.key, entry.line).second) {
        closed.node.children.push_back(std::move(entry));
      }
    }
    finish(std::move(closed.node), closed.anchor);
  }

  void finish(YamlNode node, YAML::anchor_t anchor) {
    count(1, open_.size(), node.line);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) {
      root_ = std::move(node);
    } else if (open_.back().node.kind == Kind::list) {
      open_.back().node.children.push_back(std::move(node));
    } else {
      add_to_map(open_.back(), std::move(node));
    }
  }

  void add_to_map(OpenNode& map, YamlNode node) {
    if (!map.key) {
      if (node.kind != Kind::scalar) refuse(node.line, "expected a key, as in 'games: 100'");
      if (const auto [earlier, fresh] = map.key_lines.emplace(node.text, node.line); !fresh) {
        refuse(node.line, fmt::format("the key {} is repeated from line {}; keep one",
                                      quoted(node.text), earlier->second));
      }
      map.key = std::move(node);
      return;
    }
    node.key = std::move(map.key->text);
    node.line = map.key->line;
    map.key.reset();
    if (node.key == merge_key) {
      merge(map, node);
    } else {
      map.node.children.push_back(std::move(node));
    }
  }

  void merge(OpenNode& map, YamlNode& source) {
    if (source.kind != Kind::map && source.kind != Kind::list) {
      refuse(source.line, "'<<' takes a map or a list of maps, as in '<<: *defaults'");
    }
    for (YamlNode& child : source.children) {
      source.kind == Kind::list ? merge(map, child) : map.merged.push_back(std::move(child));
    }
  }

  std::string_view text_;
  std::string file_;
  bool started_ = false;
  std::size_t nodes_ = 0;
  std::vector<OpenNode> open_;
  std::map<YAML::anchor_t, YamlNode> anchors_;  // Only finished nodes, so there is no cycle.
  YamlNode root_;
};

}  // namespace

const YamlNode* YamlNode::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &YamlNode::key);
  return found == children.end() ? nullptr : &*found;
}

YamlNode parse_yaml(std::string_view text, const std::string& file) {
  const std::string source = with_plain_lines(text, file);
  TreeBuilder builder(source, file);
  const std::vector<std::string_view> lines = split(source, '\n');
  for (int number = 1; const std::string_view line : lines) {
    if (trimmed(line).starts_with("\xc2\xa0")) {
      builder.refuse(number, "the line is indented with no-break spaces; retype them");
    }
    ++number;
  }
  std::istringstream stream(source);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) continue;
  } catch (const YAML::Exception& error) {
    const int line = std::clamp(error.mark.line + 1, 1, static_cast<int>(lines.size()) - 1);
    builder.refuse(line, fmt::format("not valid YAML ({}); {}", printable(error.msg),
                                     hint_for(std::span(lines).first(line))));
  }
  return builder.take_root();
}

}  // namespace connectk
