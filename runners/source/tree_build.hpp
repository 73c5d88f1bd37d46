// A backend made from a source tree.
#pragma once

#include <vector>

#include "backends/built_in.hpp"
#include "source/source_tree.hpp"
#include "support/error.hpp"

namespace unwindcheck {

// The fault is the tree's, not the machine's or the user's: another revision may build.
class TreeDoesNotBuild : public Error {
 public:
  using Error::Error;
};

struct BuildOptions {
  // By default, a place in the cache for this tree's path and this compiler. Builds of different trees in
  // one directory share what is the same.
  std::optional<Path> directory;
  // Both default to the environment's.
  std::optional<std::string> cc;
  std::optional<std::string> cflags;
  // The architecture that the backend is to run as. Any but this machine's gets its cross compiler, not `cc`.
  std::string host = machineHost();
};

// Holds the build directory for as long as it lives, so that no other check replaces a running backend.
class TreeBuild {
 public:
  explicit TreeBuild(SourceTree tree, BuildOptions options = {});

  // Brings the backends for `archs` up to date with the tree as it is now. Throws TreeDoesNotBuild.
  void update(std::span<const Arch* const> archs) const;
  BackendSpec backend(const Arch& arch) const;

  // Holds source/ (the copy that is compiled), objects/ and build.log.
  Path directoryFor(const Arch& arch) const;
  // Makes another backend, in which `objects` replace those of the library.
  void link(const Arch& arch, const Path& program, std::span<const Path> objects = {}) const;

 private:
  bool isForeign() const { return host_ != machineHost(); }
  Path kitFolder() const;
  std::string variantFor(const Arch& arch) const;
  void build(const Arch& arch) const;
  void runScript(std::string_view name, const std::vector<std::string>& arguments) const;

  SourceTree tree_;
  std::string host_;
  std::string cc_;
  std::string cflags_;
  Path directory_;
  FileDescriptor lock_;
};

}  // namespace unwindcheck
