#pragma once

#include <cstdint>
#include <span>

#include "info/codes.hpp"

namespace infogain {

/// Hashes how codes group the rows, whatever the groups are called. Two different groupings share a
/// hash with a chance of 2^-64. Compare sparse codes only with sparse ones. Keep one a thread.
class Fingerprinter {
 public:
  Task<std::uint64_t> of(Context& context, const Codes& codes,
                         std::span<const std::uint32_t> levelCounts);

 private:
  RawVector<std::uint64_t> sums_;
};

}  // namespace infogain
