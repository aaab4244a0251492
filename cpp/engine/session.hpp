// This folder has the operations that a host calls. Each takes a session and a plain request, and
// gives a plain result; web/runtime/operations.ts has the same structs.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>

#include "cells/normalization.hpp"
#include "core/error.hpp"
#include "discretize/binner.hpp"
#include "rank/feature.hpp"
#include "rank/grouping.hpp"

namespace infogain::engine {

class Engine;
struct CsvFile;
struct ForwardState;
struct Search;

/// What a `Table` keeps from one call to the next.
struct TableCache {
  struct TargetChoice {
    std::uint32_t column = 0;
    std::optional<Kind> declared;
    TargetBinning binning;
    bool operator==(const TargetChoice&) const = default;
  };
  struct Bins {
    std::shared_ptr<const Target> target;
    Binning binning;
    Features features;
  };

  TargetChoice targetChoice;
  std::shared_ptr<const Target> target;
  /// Without groups and with them, for inferring them takes both.
  std::array<std::shared_ptr<Bins>, 2> bins;
};

/// What one public call holds between its operations. A `Table` is a session that was left open.
/// Only the engine's own thread changes one.
struct Session {
  /// Keeps columns from place `at` on.
  void hold(std::size_t at, Columns more);

  Engine* engine;
  /// Memory that the caller writes into.
  std::map<unsigned, SharedArray<std::uint8_t>> buffers;
  /// A table that is held whole.
  Columns columns;
  TableCache cache;
  std::shared_ptr<const Target> target;
  /// The role of each feature, unless all are plain ones.
  std::vector<Role> roles;
  Features features;
  Discoveries discoveries;
  GroupInference grouping;
  SharedArray<double> associations;
  std::shared_ptr<CsvFile> file;
  std::shared_ptr<Search> search;
  std::shared_ptr<ForwardState> forward;
  /// They go to the caller with the next reply.
  Warnings warnings;
};

/// The open sessions, by the numbers that the caller gave them.
class Engine {
 public:
  explicit Engine(Normalize normalizeText) : normalize(std::move(normalizeText)) {}

  std::shared_ptr<Session> open(unsigned id);
  /// Throws if it was closed.
  [[nodiscard]] std::shared_ptr<Session> find(unsigned id) const;
  void close(unsigned id) { sessions_.erase(id); }

  Normalize normalize;

 private:
  std::map<unsigned, std::shared_ptr<Session>> sessions_;
};

}  // namespace infogain::engine
