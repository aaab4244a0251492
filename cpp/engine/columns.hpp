#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <vector>

#include "cells/cell.hpp"
#include "engine/session.hpp"

namespace infogain::engine {

/// Memory that the caller has written: one of the session's buffers, or bytes sent along.
struct BufferRef {
  unsigned id = 0;
  std::uint32_t size = 0;
  std::optional<SharedArray<std::uint8_t>> bytes;
};

/// Makes a buffer of the session's, for a caller that shares the engine's memory to write into.
std::span<std::uint8_t> shareBuffer(Session& session, const BufferRef& request);

/// `count` items at a byte offset of a buffer, which is a multiple of 8.
template <class T>
SharedArray<T> itemsAt(const Session& session, const BufferRef& reference, std::size_t offset,
                       std::size_t count) {
  const auto& buffer = reference.bytes ? *reference.bytes : session.buffers.at(reference.id);
  assert(offset + (count * sizeof(T)) <= buffer.size());
  // NOLINTNEXTLINE(*-reinterpret-cast): the caller wrote items of this type there.
  return {{reinterpret_cast<const T*>(buffer.data() + offset), count}, buffer.owner()};
}

/// Some columns: those at `indices` in the session `table`, or those laid out in `buffer`.
struct ColumnsRef {
  /// The kind that the user declared for one of them.
  [[nodiscard]] std::optional<Kind> declared(std::size_t index) const {
    if (kinds.empty() || kinds[index] < 0) return std::nullopt;
    return static_cast<Kind>(kinds[index]);
  }

  /// The format that a model has saved for one of them.
  [[nodiscard]] const Format* saved(std::size_t index) const {
    return formatIndices.empty() || formatIndices[index] < 0 ? nullptr
                                                             : &formats.at(formatIndices[index]);
  }

  std::uint32_t count = 0;
  /// A `Kind` or -1 for each, unless none was declared.
  std::vector<std::int8_t> kinds;
  /// An index into `formats` or -1 for each, unless none has a format.
  std::vector<std::int32_t> formatIndices;
  std::vector<Format> formats;
  std::optional<unsigned> table;
  std::vector<std::uint32_t> indices;
  BufferRef buffer;
  std::uint32_t rows = 0;
  /// For messages, the names of the buffer's columns that have texts or, with `cells`, of all.
  std::vector<std::string> textNames;
  /// The reading options, for a buffer that was filled from a file.
  std::optional<cells::CellOptions> cells;
};

/// The columns, typed as the user declared. Those from a buffer are views of it, good until the
/// caller writes there again.
Task<Columns> columnsOf(Context& context, Session& session, const ColumnsRef& reference);

/// How some columns were read, for a model to save.
struct ColumnFormats {
  std::vector<Kind> kinds;
  /// 1 for a column that has missing values.
  std::vector<std::uint8_t> gaps;
  /// The columns whose format says anything, and those formats.
  std::vector<std::uint32_t> places;
  std::vector<Format> formats;
};
Task<ColumnFormats> formatsOf(Context& context, const Columns& columns);
Task<ColumnFormats> describeFormats(Context& context, Session& session, const ColumnsRef& request);

}  // namespace infogain::engine
