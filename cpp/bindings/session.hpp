#pragma once

#include <emscripten/val.h>

#include <any>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/context.hpp"
#include "core/error.hpp"
#include "discretize/binner.hpp"
#include "discretize/target.hpp"
#include "rank/feature.hpp"
#include "table/column.hpp"

namespace infogain::bindings {

using emscripten::val;

/// What one public call holds in the engine between its operations. A `Table` is a session that
/// was left open. Only the engine's own thread touches one, outside of `parallelFor` bodies.
struct Session {
  static std::shared_ptr<Session> open(unsigned id);
  /// Throws if it was closed.
  static std::shared_ptr<Session> find(unsigned id);
  static void close(unsigned id);

  /// Memory that the caller writes into.
  std::map<unsigned, SharedArray<std::byte>> buffers;
  /// A table that is held whole.
  Columns columns;
  std::shared_ptr<const Target> target;
  Features features;
  /// They go to the caller with the next reply.
  Warnings warnings;
  /// For operations that carry more from one to the next.
  std::any state;
  /// The reader of a file, which may be read again between other operations.
  std::any csvReader;

  struct TargetChoice {
    std::uint32_t column = 0;
    std::optional<Kind> declared;
    std::optional<std::uint32_t> bins;

    bool operator==(const TargetChoice&) const = default;
  };
  /// The last target that was made of one of `columns`.
  std::shared_ptr<const Target> lastTarget;
  TargetChoice lastTargetChoice;

  struct Bins {
    std::shared_ptr<const Target> target;
    Binning binning;
    Features features;
  };
  /// How `columns` were last binned.
  std::shared_ptr<Bins> lastBins;
};

/// A step of a call, which web/runtime/call.ts sends by name. It returns plain data.
using Operation = Task<val> (*)(Context& context, Session& session, val arguments);

/// Define one as a constant to make an operation known.
struct Registration {
  Registration(const char* name, Operation operation) noexcept;
};

Operation operationNamed(const std::string& name);

}  // namespace infogain::bindings
