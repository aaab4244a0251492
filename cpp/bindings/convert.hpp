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
#include <utility>
#include <variant>
#include <vector>

#include "bindings/names.hpp"

namespace infogain::bindings {

using emscripten::val;

val text(std::string_view utf8);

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

template <Single T>
val singleToJs(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return text(namesOf(T{})[static_cast<std::size_t>(value)]);
  } else if constexpr (std::is_same_v<T, char>) {
    return text({&value, 1});
  } else if constexpr (Scalar<T>) {
    return val(value);
  } else {
    return text(value);
  }
}

// A coroutine for each type would be a tenth of the engine's code. So most conversions only list
// tasks, which have not started yet, and these run them.

Task<val> ready(val value);

using Fields = std::vector<std::pair<const char*, Task<val>>>;
Task<val> objectOf(Fields fields);

Task<> inTurn(std::vector<Task<>> tasks);

template <class T>
Task<val> toJs(Context& context, const T& value);

template <Scalar T>
Task<val> typedArray(Context& context, std::span<const T> items) {
  if (items.size() <= itemsPerCopy) co_return viewOf(items).template call<val>("slice");
  const val array = viewOf(items)["constructor"].new_(items.size());
  co_await context.inBlocks(items.size(), [&](Block block) {
    array.call<void>("set", viewOf(block.of(items)), block.first);
  });
  co_return array;
}

template <class List>
Task<val> arrayOf(Context& context, const List& items) {
  val array = val::array();
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    if constexpr (Single<std::remove_cvref_t<decltype(items[i])>>) {
      array.set(i, singleToJs(items[i]));
    } else {
      array.set(i, co_await toJs(context, items[i]));
    }
    co_await context.checkpoint(64);
  }
  co_return array;
}

template <class T>
Task<val> toJs(Context& context, const T& value) {
  if constexpr (Single<T>) {
    return ready(singleToJs(value));
  } else if constexpr (std::is_same_v<T, std::span<std::uint8_t>>) {
    // Memory that the caller is to write into is not copied.
    return ready(viewOf(value));
  } else if constexpr (ScalarList<T>) {
    return typedArray<std::ranges::range_value_t<T>>(context, value);
  } else if constexpr (isA<T, std::optional>) {
    return value ? toJs(context, *value) : ready(val::undefined());
  } else if constexpr (isA<T, std::variant>) {
    return std::visit([&](const auto& held) { return toJs(context, held); }, value);
  } else if constexpr (isA<T, std::map>) {
    Fields fields;
    for (const auto& [name, item] : value) fields.emplace_back(name.data(), toJs(context, item));
    return objectOf(std::move(fields));
  } else if constexpr (std::is_aggregate_v<T>) {
    Fields fields;
    boost::pfr::for_each_field_with_name(value, [&](std::string_view name, const auto& field) {
      fields.emplace_back(name.data(), toJs(context, field));
    });
    return objectOf(std::move(fields));
  } else {
    return arrayOf(context, value);
  }
}

/// A whole number that is too large for its field becomes the largest that fits.
template <Single T>
T singleFromJs(const val& source) {
  if constexpr (std::is_enum_v<T>) {
    const auto names = namesOf(T{});
    return static_cast<T>(std::ranges::find(names, source.as<std::string>()) - names.begin());
  } else if constexpr (std::is_same_v<T, char>) {
    return source.as<std::string>().at(0);
  } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    return static_cast<T>(
        std::min(source.as<double>(), static_cast<double>(std::numeric_limits<T>::max())));
  } else {
    return source.as<T>();
  }
}

template <class T>
Task<> fromJs(Context& context, const val& source, T& value);

template <class T>
Task<> readTypedArray(Context& context, val source, SharedArray<T>& value) {
  RawVector<T> items(source["length"].as<std::size_t>());
  for (std::size_t first = 0; first < items.size(); first += itemsPerCopy) {
    viewOf(items).template call<void>(
        "set", source.call<val>("subarray", first, first + itemsPerCopy), first);
    co_await context.checkpoint(items.size() / 8);
  }
  value = std::move(items);
}

template <class List>
Task<> readArray(Context& context, val source, List& items) {
  items.resize(source["length"].as<std::size_t>());
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    co_await fromJs(context, source[i], items[i]);
    co_await context.checkpoint(64);
  }
}

/// A field that is `undefined` keeps its default.
template <class T>
Task<> fromJs(Context& context, const val& source, T& value) {
  if (source.isUndefined()) return {};
  if constexpr (Single<T>) {
    value = singleFromJs<T>(source);
    return {};
  } else if constexpr (isA<T, std::optional>) {
    return fromJs(context, source, value.emplace());
  } else if constexpr (isA<T, SharedArray>) {
    return readTypedArray(context, source, value);
  } else if constexpr (ScalarList<T>) {
    value.resize(source["length"].as<std::size_t>());
    viewOf(value).template call<void>("set", source);
    return {};
  } else if constexpr (std::is_aggregate_v<T>) {
    std::vector<Task<>> fields;
    boost::pfr::for_each_field_with_name(value, [&](std::string_view name, auto& field) {
      fields.push_back(fromJs(context, source[name.data()], field));
    });
    return inTurn(std::move(fields));
  } else {
    return readArray(context, source, value);
  }
}

}  // namespace infogain::bindings
