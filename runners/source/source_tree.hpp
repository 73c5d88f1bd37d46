// The source of an unwinder that the tool knows how to build.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "support/files.hpp"

namespace unwindcheck {

struct Unwinder {
  // The built-in backend whose adapter drives it.
  std::string_view backend;
  // The project, and its source package in Debian.
  std::string_view package;
  // A file that only its tree has.
  std::string_view landmark;
  // Otherwise one build reads the samples of every architecture.
  bool builtForEachArch = false;
  // It is a library for the program in-process. Those of one project come from one build.
  bool isInProcess = false;
  // For perf, which is a program of its own: the library that it unwinds with.
  std::string_view perfLibrary;

  // As in toolchains/build-NAME.
  std::string buildName() const {
    return std::string(isInProcess ? package : backend) + (isInProcess ? "-local" : "");
  }
};

// One for each project of libraries: the backend that its tree gives unless another is named.
std::span<const Unwinder> buildableUnwinders();
const Unwinder& buildableUnwinder(std::string_view backend);

struct SourceTree {
  const Unwinder* unwinder = nullptr;
  // Canonical, and only ever read.
  Path directory;
  // What the user named.
  Path origin;
};

// `path` is the top directory of a tree, or a tarball, which is unpacked in the cache. Throws if it is not
// the source of `backend`; with none, the tree tells.
SourceTree openSourceTree(const Path& path, const std::optional<std::string>& backend = {});
// The same for a directory that messages call `origin`.
SourceTree identifySourceTree(const Path& directory, const Path& origin,
                              const std::optional<std::string>& backend);

// The upstream source of the distribution's version, fetched on first use. `release` is a code name of
// Debian; by default, this machine's.
SourceTree distributionTree(const Unwinder& unwinder, const std::string& release = {});

// $UNWINDCHECK_CACHE, or unwindcheck in the user's cache.
Path cacheDirectory();

Path toolchainScript(std::string_view name);

// 16 hexadecimal digits.
std::string digestOf(std::string_view content);

}  // namespace unwindcheck
