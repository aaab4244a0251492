#pragma once

#include <utility>

namespace infogain {

template <class Signature>
class FunctionRef;

/// A callable that is neither copied nor owned. A lambda in a `co_await` expression lives for as
/// long as the wait does.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class Callable>
  FunctionRef(const Callable& callable)  // NOLINT(google-explicit-constructor)
      : callable_(&callable), call_([](const void* own, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(own))(std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const {
    return call_(callable_, std::forward<Arguments>(arguments)...);
  }

 private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace infogain
