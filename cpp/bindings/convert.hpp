// Plain structs to and from JavaScript. A struct is an object with the same fields, a list of
// numbers is a typed array, an enumerator is its name, and an empty optional is `undefined`.
#pragma once

#include <emscripten/val.h>

#include <algorithm>
#include <boost/pfr.hpp>
#include <limits>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <variant>

#include "bindings/names.hpp"

namespace infogain::bindings {

using emscripten::val;

inline val text(std::string_view utf8) {
  // Embind's own search for a NUL is slow in shared memory.
  const std::string copy(utf8);
  return copy.find('\0') == std::string::npos ? val::u8string(copy.c_str()) : val(copy);
}

/// The most items to copy to or from JavaScript between two pauses.
inline constexpr std::size_t itemsPerCopy = 1U << 20U;

template <class T, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
concept Single = Scalar<T> || std::is_convertible_v<T, std::string_view>;

template <class T>
concept ScalarList = !Single<T> && Scalar<std::ranges::range_value_t<T>>;

/// A typed array over the items themselves, good until the engine's memory next grows.
template <ScalarList Items>
val viewOf(const Items& items) {
  using Item = std::ranges::range_value_t<Items>;
  using Number = std::conditional_t<std::is_enum_v<Item>, std::uint8_t, Item>;
  static_assert(sizeof(Number) == sizeof(Item));
  // NOLINTNEXTLINE(*-reinterpret-cast)
  return val(
      emscripten::typed_memory_view(items.size(), reinterpret_cast<const Number*>(items.data())));
}

/// What a `Task<val>` is to a value that needs no pause.
struct Ready : std::suspend_never {
  val await_resume() { return std::move(value); }
  val value;
};

template <Single T>
Ready toJs(Context&, const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return {.value = text(namesOf(T{})[static_cast<std::size_t>(value)])};
  } else if constexpr (std::is_same_v<T, char>) {
    return {.value = text({&value, 1})};
  } else if constexpr (Scalar<T>) {
    return {.value = val(value)};
  } else {
    return {.value = text(value)};
  }
}

/// Memory that the caller is to write into is not copied.
inline Ready toJs(Context&, std::span<std::uint8_t> memory) { return {.value = viewOf(memory)}; }

template <Scalar T>
Task<val> typedArray(Context& context, std::span<const T> items) {
  if (items.size() <= itemsPerCopy) co_return viewOf(items).template call<val>("slice");
  const val array = viewOf(items)["constructor"].new_(items.size());
  co_await context.inBlocks(items.size(), [&](Block block) {
    array.call<void>("set", viewOf(block.of(items)), block.first);
  });
  co_return array;
}

template <ScalarList T>
Task<val> toJs(Context& context, const T& items) {
  return typedArray<std::ranges::range_value_t<T>>(context, items);
}

template <class T>
  requires(!Single<T> && !ScalarList<T>)
Task<val> toJs(Context& context, const T& value);

template <class T, std::size_t... Field>
Task<val> objectOf(Context& context, const T& value, std::index_sequence<Field...>) {
  val object = val::object();
  (object.set(boost::pfr::get_name<Field, T>().data(),
              co_await toJs(context, boost::pfr::get<Field>(value))),
   ...);
  co_return object;
}

template <class T>
  requires(!Single<T> && !ScalarList<T>)
Task<val> toJs(Context& context, const T& value) {
  if constexpr (isA<T, std::optional>) {
    co_return value ? co_await toJs(context, *value) : val::undefined();
  } else if constexpr (isA<T, std::variant>) {
    co_return co_await std::visit([&](const auto& held) { return toJs(context, held); }, value);
  } else if constexpr (isA<T, std::map>) {
    val object = val::object();
    for (const auto& [name, item] : value) object.set(text(name), co_await toJs(context, item));
    co_return object;
  } else if constexpr (std::is_aggregate_v<T>) {
    co_return co_await objectOf(context, value,
                                std::make_index_sequence<boost::pfr::tuple_size_v<T>>());
  } else {
    val array = val::array();
    for (std::uint32_t i = 0; i < value.size(); ++i) {
      array.set(i, co_await toJs(context, value[i]));
      co_await context.checkpoint(64);
    }
    co_return array;
  }
}

/// A whole number that is too large for its field becomes the largest that fits.
template <Single T>
std::suspend_never fromJs(Context&, const val& source, T& value) {
  if (source.isUndefined()) return {};
  if constexpr (std::is_enum_v<T>) {
    const auto names = namesOf(T{});
    value = static_cast<T>(std::ranges::find(names, source.as<std::string>()) - names.begin());
  } else if constexpr (std::is_same_v<T, char>) {
    value = source.as<std::string>().at(0);
  } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    value = static_cast<T>(
        std::min(source.as<double>(), static_cast<double>(std::numeric_limits<T>::max())));
  } else {
    value = source.as<T>();
  }
  return {};
}

/// A field that is `undefined` keeps its default.
template <class T>
  requires(!Single<T>)
Task<> fromJs(Context& context, val source, T& value);

template <class T, std::size_t... Field>
Task<> readFields(Context& context, val source, T& value, std::index_sequence<Field...>) {
  (co_await fromJs(context, source[boost::pfr::get_name<Field, T>().data()],
                   boost::pfr::get<Field>(value)),
   ...);
  co_return;
}

template <class T>
  requires(!Single<T>)
Task<> fromJs(Context& context, val source, T& value) {
  if (source.isUndefined()) co_return;
  if constexpr (isA<T, std::optional>) {
    co_await fromJs(context, source, value.emplace());
  } else if constexpr (isA<T, SharedArray>) {
    RawVector<typename T::value_type> items(source["length"].as<std::size_t>());
    for (std::size_t first = 0; first < items.size(); first += itemsPerCopy) {
      viewOf(items).template call<void>(
          "set", source.call<val>("subarray", first, first + itemsPerCopy), first);
      co_await context.checkpoint(items.size() / 8);
    }
    value = std::move(items);
  } else if constexpr (ScalarList<T>) {
    value.resize(source["length"].as<std::size_t>());
    viewOf(value).template call<void>("set", source);
  } else if constexpr (std::is_aggregate_v<T>) {
    co_await readFields(context, source, value,
                        std::make_index_sequence<boost::pfr::tuple_size_v<T>>());
  } else {
    value.resize(source["length"].as<std::size_t>());
    for (std::uint32_t i = 0; i < value.size(); ++i) {
      co_await fromJs(context, source[i], value[i]);
      co_await context.checkpoint(64);
    }
  }
}

}  // namespace infogain::bindings
