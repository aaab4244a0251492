#pragma once

#include <emscripten/val.h>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/context.hpp"
#include "core/error.hpp"
#include "table/column.hpp"
#include "table/text_list.hpp"

/// Values to and from JavaScript. Use them only on the engine's own thread.
namespace infogain::bindings {

using emscripten::val;

val object(std::initializer_list<std::pair<const char*, val>> fields);

val text(std::string_view utf8);

/// An array of strings.
val texts(const TextList& list);

/// A view of the engine's memory, good until that next grows.
template <class Items>
val viewOf(const Items& items) {
  return val(emscripten::typed_memory_view(std::size(items), std::data(items)));
}

/// A typed array with a copy of the items.
template <class Items>
val typedArray(const Items& items) {
  return viewOf(items).template call<val>("slice");
}

/// The most to copy to or from JavaScript between two pauses.
inline constexpr std::size_t bytesACopy = 4U << 20U;

/// `typedArray` for items that may be millions.
template <class T>
Task<val> longArray(Context& context, std::span<const T> items) {
  if (items.size_bytes() <= bytesACopy) co_return typedArray(items);
  const val array = viewOf(items)["constructor"].new_(items.size());
  co_await context.inBlocks(items.size(), [&](Block block) {
    array.call<void>("set", viewOf(block.of(items)), block.first);
  });
  co_return array;
}

/// A copy of an array or typed array of numbers.
template <class T>
std::vector<T> vectorOf(const val& array) {
  std::vector<T> items(array["length"].as<std::size_t>());
  viewOf(items).template call<void>("set", array);
  return items;
}

template <class T>
std::optional<T> optionalOf(const val& value) {
  return value.isUndefined() ? std::nullopt : std::optional(value.as<T>());
}

/// The enumerator at the place of a string among `names`, which the caller has checked it is in.
template <class Enum>
Enum enumOf(const val& name, std::initializer_list<std::string_view> names) {
  return static_cast<Enum>(std::find(names.begin(), names.end(), name.as<std::string>()) -
                           names.begin());
}

/// `{ code, message, column?, line? }`
val notice(const std::string& code, std::string_view message, const Place& place);

/// `Normalize` for labels, by JavaScript's own tables.
std::string normalizeText(std::string_view utf8);

}  // namespace infogain::bindings
