#include "judge/finding_id.hpp"

#include <fnmatch.h>

#include <boost/algorithm/string/replace.hpp>
#include <charconv>

#include "judge/sample_set.hpp"
#include "support/error.hpp"

namespace unwindcheck {
namespace {

// Layout::placeOf has brackets, which would make every id of JIT code hard to read.
constexpr std::string_view kAnonymous = "[anonymous]";
constexpr std::string_view kAnonymousInId = "=anonymous";

bool isPlain(char character, std::string_view alsoPlain) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 ||
         std::string_view("_.-+/@").find(character) != std::string_view::npos ||
         alsoPlain.find(character) != std::string_view::npos;
}

std::string escape(std::string_view name, std::string_view alsoPlain) {
  std::string escaped;
  for (const char character : name) {
    if (isPlain(character, alsoPlain)) {
      escaped += character;
    } else {
      escaped += fmt::format("%{:02X}", static_cast<unsigned char>(character));
    }
  }
  return escaped;
}

std::string checked(std::string_view name, std::string_view alsoPlain) {
  for (const char character : name) {
    if (!isPlain(character, alsoPlain))
      throw Error("in '{}', write '{}' as {}", name, character, escape({&character, 1}, ""));
  }
  return std::string(name);
}

}  // namespace

FindingId FindingId::parse(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, ':');
  if (fields.size() < 6)
    throw Error("'{}' does not have the form BACKEND:ARCH:CASE:FUNCTION:VERDICT:CAUSE", text);
  // Only the function can hold a colon.
  const std::string_view function(fields[3].begin(), fields.end()[-3].end());
  const std::size_t at = fields[0].rfind('@');
  FindingId id{boost::replace_all_copy(checked(fields[0].substr(0, at), "%"), "%40", "@"),
               &archNamed(fields[1]),
               checked(fields[2], "%*?"),
               checked(function, "%*?:="),
               verdictNamed(fields.end()[-2]),
               causeNamed(fields.back())};
  if (at != std::string_view::npos) id.host = archNamed(fields[0].substr(at + 1)).name;
  if (id.verdict == Verdict::exact) throw Error("'exact' is not the verdict of a finding");
  return id;
}

std::string FindingId::text() const {
  return fmt::format("{}:{}:{}:{}:{}:{}", withHost(boost::replace_all_copy(backend, "@", "%40"), host),
                     arch->name, caseName, function, nameOf(verdict), nameOf(cause));
}

FindingId FindingId::onHost(std::string_view other) const {
  FindingId id = *this;
  id.host = other;
  return id;
}

std::string withHost(std::string_view backend, std::string_view host) {
  return host.empty() ? std::string(backend) : fmt::format("{}@{}", backend, host);
}

bool FindingId::isPattern() const { return hasWildcard(caseName) || hasWildcard(function); }

bool FindingId::matches(const FindingId& finding) const {
  return verdict == finding.verdict && cause == finding.cause && arch == finding.arch &&
         backend == finding.backend && matchesGlob(caseName, finding.caseName) &&
         matchesGlob(function, finding.function);
}

std::string escapeName(std::string_view name) { return escape(name, ""); }

std::string escapeFunction(std::string_view name) {
  return name == kAnonymous ? std::string(kAnonymousInId) : escape(name, ":");
}

std::string unescape(std::string_view escaped) {
  if (escaped == kAnonymousInId) return std::string(kAnonymous);
  std::string name;
  for (std::size_t i = 0; i < escaped.size(); ++i) {
    auto byte = static_cast<unsigned char>(escaped[i]);
    if (byte == '%') {
      const std::string_view digits = escaped.substr(i + 1, 2);
      i += std::from_chars(digits.begin(), digits.end(), byte, 16).ptr - digits.begin();
    }
    name += static_cast<char>(byte);
  }
  return name;
}

bool hasWildcard(std::string_view pattern) { return pattern.find_first_of("*?") != std::string_view::npos; }

bool matchesGlob(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

}  // namespace unwindcheck
