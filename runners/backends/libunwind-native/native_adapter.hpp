#pragma once

#include "backends/libunwind/walk.hpp"

namespace unwindcheck {

inline BackendIdentity nativeIdentity(std::string name) {
  return {.name = std::move(name),
          .version = libunwindVersion(),
          .reportsSp = true,
          .reportsRegisters = true,
          .pace = Pace::slow};
}

// libunwind with accessors of its own, which read a process of the architecture that it runs on.
class NativeAdapter : public Adapter {
 public:
  NativeAdapter(std::string name, const Target& target, const unw_accessors_t& accessors);

  BackendIdentity identity() const override { return nativeIdentity(name_); }
  void setLayout(const AddressSpace& space) override;
  void unwind(const Sample& sample, FrameSink& frames) override;

 protected:
  const Target& target() const { return target_; }
  const AddressSpace& space() const { return *space_; }

  // Puts the sample where the accessors look, and returns their argument.
  virtual void* present(const Sample& sample) = 0;

 private:
  std::string name_;
  Target target_;
  unw_accessors_t accessors_;
  LibunwindSpace remote_;
  LibunwindWalk walk_;
  const AddressSpace* space_ = nullptr;
};

}  // namespace unwindcheck
