#pragma once

#include <vector>

#include "core/context.hpp"

namespace infogain {

/// One `T` for each thread of a context, far enough apart not to share a cache line.
template <class T>
class PerThread {
 public:
  template <class... Arguments>
  explicit PerThread(const Context& context, const Arguments&... arguments) {
    slots_.reserve(context.threads());
    for (unsigned thread = 0; thread < context.threads(); ++thread)
      slots_.emplace_back(arguments...);
  }

  T& operator[](unsigned thread) { return slots_[thread].value; }

 private:
  struct alignas(64) Slot {
    template <class... Arguments>
    explicit Slot(const Arguments&... arguments) : value(arguments...) {}
    T value;
  };

  std::vector<Slot> slots_;
};

}  // namespace infogain
