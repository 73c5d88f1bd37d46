#include "backends/built_in.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "support/install_layout.hpp"
#include "support/suggestion.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLibraryMark = "@LIB@/";
constexpr std::string_view kAnyArch = "any";

// A file with one field on each line.
struct Offer {
  std::string host;
  std::string arch;
  Tier tier = Tier::quick;
  std::string builtBy;
  std::vector<std::string> command;

  bool takes(const Arch& samples) const { return arch == samples.name || arch == kAnyArch; }
};

Offer readOffer(const Path& path) {
  std::istringstream lines(readFile(path));
  Offer offer;
  std::string tier;
  for (std::string* field : {&offer.host, &offer.arch, &tier, &offer.builtBy}) std::getline(lines, *field);
  offer.tier = tierNamed(tier);
  for (std::string word; std::getline(lines, word);) offer.command.push_back(word);
  return offer;
}

std::map<std::string, std::vector<Offer>> readOffers() {
  const Path folder = libraryDirectory() / "backends";
  if (!is_directory(folder)) throw Error("{} is missing; build the target 'backends'", folder.string());
  std::map<std::string, std::vector<Offer>> offers;
  for (const fs::directory_entry& backend : fs::directory_iterator(folder)) {
    if (!backend.is_directory()) continue;
    for (const fs::directory_entry& file : fs::directory_iterator(backend)) {
      if (file.path().extension() == ".offer") offers[backend.path().filename()].push_back(readOffer(file));
    }
  }
  return offers;
}

const std::map<std::string, std::vector<Offer>>& allOffers() {
  static const auto offers = readOffers();
  return offers;
}

const std::vector<Offer>& offersOf(std::string_view name) {
  const auto found = allOffers().find(std::string(name));
  if (found != allOffers().end()) return found->second;
  const std::vector<std::string> names = builtInBackends();
  throw Error("unknown backend '{}'{}; choose from {}", printable(name), didYouMean(name, names),
              fmt::join(names, ", "));
}

// One for this very architecture comes before one for any.
const Offer* findOffer(std::string_view name, const Arch& arch, std::string_view host) {
  const Offer* best = nullptr;
  for (const Offer& offer : offersOf(name)) {
    if (offer.host == host && offer.takes(arch) && (best == nullptr || offer.arch != kAnyArch)) best = &offer;
  }
  return best;
}

}  // namespace

Tier tierNamed(std::string_view name) {
  if (name == "quick") return Tier::quick;
  if (name == "full") return Tier::full;
  if (name == "system") return Tier::system;
  throw Error("unknown tier '{}'; choose from quick, full, system", printable(name));
}

std::string machineHost() {
  utsname system{};
  if (uname(&system) != 0) throw systemError("cannot tell this machine's architecture");
  return system.machine;
}

std::vector<std::string> builtInBackends() {
  std::vector<std::string> names;
  for (const auto& [name, offers] : allOffers()) names.push_back(name);
  return names;
}

std::vector<std::string> builtInBackends(Tier tier) {
  std::vector<std::string> names;
  for (const auto& [name, offers] : allOffers()) {
    if (std::ranges::min(offers, {}, &Offer::tier).tier == tier) names.push_back(name);
  }
  return names;
}

std::vector<std::string> hostsOf(std::string_view backend, const Arch& arch) {
  std::vector<std::string> hosts;
  for (const Arch* host : allArchs()) {
    if (findOffer(backend, arch, host->name) != nullptr) hosts.emplace_back(host->name);
  }
  return hosts;
}

BackendSpec builtInBackend(std::string_view name, const Arch& arch, const std::optional<std::string>& host) {
  const Offer* usual = findOffer(name, arch, machineHost());
  if (usual == nullptr) usual = findOffer(name, arch, arch.name);
  const Offer* offer = host ? findOffer(name, arch, *host) : usual;
  if (offer == nullptr) return {.name = std::string(name), .host = host.value_or(machineHost())};

  BackendSpec spec{std::string(name), offer->command, offer->host, offer != usual};
  for (std::string& word : spec.command) {
    if (!word.starts_with(kLibraryMark)) continue;
    word = libraryDirectory() / word.substr(kLibraryMark.size());
    if (!fs::exists(word))
      throw NotBuilt("backend {} is not built for {} on {}; run 'ci/build {}'", name, arch.name, offer->host,
                     offer->builtBy);
  }
  return spec;
}

}  // namespace unwindcheck
