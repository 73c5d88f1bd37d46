#include "formats/output_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cctype>
#include <cstdio>

#include "support/error.hpp"

namespace unwindcheck {

OutputFolder::OutputFolder(Path path) : path_(std::move(path)) {
  if (path_.empty()) throw Error("the name of the output is empty; name a new folder");
  makeFolder(path_);
  if (!is_directory(path_) || !is_empty(path_))
    throw Error("{} exists and is not an empty folder; remove it, or name a new folder", path_.string());
}

void OutputFolder::makeFolder(const Path& folder) {
  if (mkdir(folder.c_str(), 0777) == 0) {
    made_.push_back(folder);
  } else if (errno != EEXIST) {
    throw systemError("cannot make the folder {}", folder.string());
  }
}

FileDescriptor OutputFolder::create(const Path& name) {
  if (name.is_absolute() || std::ranges::count(name, "..") != 0)
    throw Error("{} is not inside {}", name.string(), path_.string());
  const std::scoped_lock lock(mutex_);
  Path folder = path_;
  for (const Path& part : name.parent_path()) makeFolder(folder /= part);
  FileDescriptor file = openFile(path_ / name, O_WRONLY | O_CREAT | O_EXCL);
  made_.push_back(path_ / name);
  return file;
}

void OutputFolder::write(const Path& name, ByteView content) { writeAll(create(name).get(), content); }

void OutputFolder::keep() {
  const std::scoped_lock lock(mutex_);
  made_.clear();
}

// One by one, so that a folder in which somebody else has put a file stays.
void OutputFolder::undo() {
  const std::scoped_lock lock(mutex_);
  for (; !made_.empty(); made_.pop_back()) std::remove(made_.back().c_str());
}

std::string plainFileName(std::string_view name) {
  constexpr std::size_t kMaxLength = 128;
  std::string plain(name.substr(0, kMaxLength));
  const auto isOdd = [](unsigned char byte) {
    return std::isalnum(byte) == 0 &&
           std::string_view("._+-@").find(static_cast<char>(byte)) == std::string::npos;
  };
  std::ranges::replace_if(plain, isOdd, '_');
  return plain.empty() || plain.starts_with('.') ? '_' + plain : plain;
}

}  // namespace unwindcheck
