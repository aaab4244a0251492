#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/context.hpp"
#include "info/classes.hpp"

namespace infogain {

/// Runs `task(context, arguments...)` to its end, on one thread.
template <class Start, class... Arguments>
auto run(Start task, Arguments&&... arguments) {
  return runToEnd(
      1, [&](Context& context) { return task(context, std::forward<Arguments>(arguments)...); });
}

/// The same for a method.
template <class Object, class Method, class... Arguments>
auto runOn(Object& object, Method method, Arguments&&... arguments) {
  return runToEnd(1, [&](Context& context) {
    return (object.*method)(context, std::forward<Arguments>(arguments)...);
  });
}

template <class T>
RawVector<T> raw(const std::vector<T>& items) {
  return {items.begin(), items.end()};
}

inline Classes classesOf(const std::vector<std::uint32_t>& codes, std::uint32_t count = 0) {
  return run(Classes::of, raw(codes), std::max(count, std::ranges::max(codes) + 1));
}

}  // namespace infogain
