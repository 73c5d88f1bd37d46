#include "explain/excerpt.hpp"

#include <algorithm>
#include <map>

#include "recording/writer.hpp"
#include "support/error.hpp"

namespace unwindcheck {
namespace {

constexpr std::string_view kFamily = "excerpt/";

class Excerpt {
 public:
  explicit Excerpt(const Subject& subject)
      : subject_(subject), writer_(subject.arch()), info_(subject.recording().info()) {
    info_.images.clear();
    info_.layouts.clear();
    info_.leftOut = {
        fmt::format("All of {} but what shows the fault of its sample {}.", info_.name, subject.number())};
    if (!info_.name.starts_with(kFamily)) info_.name.insert(0, kFamily);
  }

  void add(Entry entry) { entries_.push_back(std::move(entry)); }
  // An unwinder that has strayed may go on by the tables of the image that it strayed into.
  void keepImageAt(Address address) { pcs_.push_back(address); }

  std::string save(const Path& path) {
    for (const Entry& entry : entries_) {
      pcs_.push_back(entry.sample.registers[subject_.arch().pc]);
      for (const Chain& chain : entry.truth.chains) {
        for (const Frame& frame : chain.callers)
          pcs_.push_back(frame.pc - (frame.kind == FrameKind::call ? 1 : 0));
      }
    }
    // Samples that shared a layout still do, or the backend would drop its cache between them.
    std::map<std::size_t, std::size_t> layouts;
    for (Entry& entry : entries_) {
      const auto [layout, isNew] = layouts.try_emplace(entry.layout, layouts.size());
      if (isNew) addLayout(subject_.layouts()[entry.layout]);
      entry.layout = layout->second;
    }
    for (const Entry& entry : entries_) writer_.add(entry);
    writer_.save(info_, path);
    return info_.name;
  }

 private:
  void addLayout(const Layout& layout) {
    std::vector<RecordingInfo::LoadedImage>& loaded = info_.layouts.emplace_back();
    for (const Module& module : layout.modules) {
      if (std::ranges::none_of(pcs_, [&](Address pc) { return module.contains(pc); })) continue;
      const auto [image, isNew] = images_.try_emplace(module.image.get(), images_.size());
      if (isNew) {
        writer_.addImage(module.image->bytes());
        info_.images.push_back(module.image->name());
      }
      loaded.push_back({image->second, module.bias});
    }
  }

  const Subject& subject_;
  RecordingWriter writer_;
  RecordingInfo info_;
  std::vector<Entry> entries_;
  std::vector<Address> pcs_;
  std::map<const ElfImage*, std::size_t> images_;
};

}  // namespace

std::string writeExcerpt(const Subject& subject, const Investigation& investigation, const Path& path) {
  Excerpt excerpt(subject);
  if (investigation.priming)
    subject.forEach(investigation.priming->samples, [&](const Entry& entry) { excerpt.add(entry); });
  excerpt.add(subject.entry());
  for (const Frame& frame : investigation.inOrder.frames) excerpt.keepImageAt(frame.pc);
  return excerpt.save(path);
}

}  // namespace unwindcheck
