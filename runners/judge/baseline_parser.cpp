// The one translation unit that pays for toml++.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <unordered_map>

#include "judge/baseline.hpp"
#include "support/error.hpp"

namespace unwindcheck {
namespace {

// toml++ drops comments, but it tells where the values are; the comments are found between them.
class Comments {
 public:
  explicit Comments(std::string_view text) : lines_(split(text, '\n')) {
    constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
    if (lines_[0].starts_with(kByteOrderMark)) lines_[0].remove_prefix(kByteOrderMark.size());
    for (std::string_view& line : lines_) line = line.substr(0, line.find('\r'));
  }

  // A line of a long string may look like a comment.
  void skip(const toml::node& string) {
    for (std::size_t line = string.source().begin.line; line < string.source().end.line; ++line)
      lines_.at(line) = {};
  }

  // The comment lines above `node` that nothing took yet.
  std::string takeAbove(const toml::node& node) { return takeLines(node.source().begin.line - 1); }
  std::string takeRest() { return takeLines(lines_.size()); }

  std::string beside(const toml::node& node) const {
    const std::string_view line = lines_.at(node.source().end.line - 1);
    const std::size_t next = line.find_first_not_of(" \t,]", node.source().end.column - 1);
    return next != std::string_view::npos && line[next] == '#' ? std::string(line.substr(next)) : "";
  }

 private:
  std::string takeLines(std::size_t end) {
    std::string comments;
    for (; next_ < end; ++next_) {
      const std::string_view line = lines_[next_];
      const std::size_t start = line.find_first_not_of(" \t");
      if (start != std::string_view::npos && line[start] == '#') (comments += line) += '\n';
    }
    return comments;
  }

  std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
};

class Parser {
 public:
  explicit Parser(std::string_view text) : comments_(text) {}

  // The line that is being read.
  std::size_t line() const { return line_; }

  Baseline read(const toml::table& root) {
    // Before the keys: a later format may have others.
    const toml::node* format = root.get("format");
    if (format != nullptr && !visit(*format)->is_integer())
      throw Error("the format is a plain number; write `format = {}`", kBaselineFormat);
    if (format != nullptr && visit(*format)->value_exact<std::int64_t>() != kBaselineFormat)
      throw Error("this unwindcheck reads only `format = {}`; use the version that wrote the file",
                  kBaselineFormat);
    requireKeysAmong(root, {"format", "recordings", "known"});
    if (format == nullptr)
      throw Error("this is not a baseline: it does not start with `format = {}`", kBaselineFormat);

    Baseline baseline{.commentsAbove = comments_.takeAbove(*format)};
    if (const toml::node* recordings = root.get("recordings")) {
      for (const toml::node& name : arrayOf(*recordings, "recordings"))
        baseline.recordings.insert(stringOf(name));
    }
    if (const toml::node* known = root.get("known")) {
      for (const toml::node& group : arrayOf(*known, "known")) baseline.groups.push_back(readGroup(group));
    }
    baseline.commentsBelow = comments_.takeRest();
    return baseline;
  }

 private:
  const toml::node* visit(const toml::node& node) {
    line_ = node.source().begin.line;
    return &node;
  }

  void requireKeysAmong(const toml::table& table, std::initializer_list<std::string_view> keys) {
    for (const auto& [key, value] : table) {
      if (std::ranges::find(keys, key.str()) != keys.end()) continue;
      visit(value);
      throw Error("unknown key '{}'; the keys here are {}", key.str(), fmt::join(keys, ", "));
    }
  }

  const toml::array& arrayOf(const toml::node& node, std::string_view key) {
    if (!visit(node)->is_array()) throw Error("'{}' must be a list", key);
    return *node.as_array();
  }

  const std::string& stringOf(const toml::node& node) {
    if (!visit(node)->is_string()) throw Error("a string in quotes is expected here");
    return node.as_string()->get();
  }

  ReasonGroup readGroup(const toml::node& node) {
    const toml::table* table = visit(node)->as_table();
    if (table == nullptr) throw Error("start each reason with [[known]]");
    requireKeysAmong(*table, {"reason", "findings"});
    const toml::node* reason = table->get("reason");
    const toml::node* findings = table->get("findings");
    if (reason == nullptr || findings == nullptr) throw Error("[[known]] needs both 'reason' and 'findings'");

    ReasonGroup group{stringOf(*reason)};
    std::erase(group.reason, '\r');
    comments_.skip(*reason);
    const toml::array& lines = arrayOf(*findings, "findings");
    group.commentsAbove = comments_.takeAbove(lines);
    group.entries.reserve(lines.size());
    for (const toml::node& text : lines) {
      BaselineEntry& entry = group.entries.emplace_back(BaselineEntry::parse(stringOf(text)));
      const auto [first, isNew] = lineOfId_.try_emplace(entry.id.text(), line_);
      if (!isNew) throw Error("{} is listed on line {} too; keep one", first->first, first->second);
      entry.commentsAbove = comments_.takeAbove(text);
      entry.commentBeside = comments_.beside(text);
    }
    return group;
  }

  Comments comments_;
  std::size_t line_ = 1;
  std::unordered_map<std::string, std::size_t> lineOfId_;
};

}  // namespace

Baseline parseBaseline(std::string_view text, const Path& path) {
  Parser parser(text);
  try {
    return parser.read(toml::parse(text));
  } catch (const toml::parse_error& error) {
    throw Error("{}:{}: {}", path.string(), error.source().begin.line, error.description());
  } catch (const Error& error) {
    throw Error("{}:{}: {}", path.string(), parser.line(), error.what());
  }
}

}  // namespace unwindcheck
