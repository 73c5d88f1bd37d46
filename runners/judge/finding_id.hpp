#pragma once

#include <string>

#include "judge/verdict.hpp"

namespace unwindcheck {

constexpr std::string_view kExactView = "exact";

// BACKEND[@HOST]:ARCH:CASE:FUNCTION:VERDICT:CAUSE. The names are kept as the id spells them, see
// `escapeName`.
struct FindingId {
  std::string backend;
  const Arch* arch = nullptr;
  std::string caseName;
  std::string function;
  Verdict verdict = Verdict::exact;
  Cause cause = Cause::unwinder;
  // Empty on the backend's usual host; in a baseline, empty for every host.
  std::string host;

  // Takes `*` and `?` in the case and the function.
  static FindingId parse(std::string_view text);
  std::string text() const;

  FindingId onHost(std::string_view other) const;

  bool isPattern() const;
  // Hosts are not compared.
  bool matches(const FindingId& finding) const;
  bool operator==(const FindingId&) const = default;
};

// Leaves only what a shell, a TOML string and a pattern all take literally; other bytes become %XX.
std::string escapeName(std::string_view name);
std::string escapeFunction(std::string_view name);
// Undoes either.
std::string unescape(std::string_view escaped);

// "libdw@i686", or the name alone if `host` is empty.
std::string withHost(std::string_view backend, std::string_view host);

bool hasWildcard(std::string_view pattern);
// As in a shell, but `*` matches a slash too.
bool matchesGlob(const std::string& pattern, const std::string& text);

}  // namespace unwindcheck
