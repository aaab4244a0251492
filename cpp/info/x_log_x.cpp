#include "info/x_log_x.hpp"

namespace infogain::detail {

const std::array<double, xLogXTableSize> xLogXTable = []() noexcept {
  std::array<double, xLogXTableSize> table{};
  for (std::uint32_t n = 2; n < xLogXTableSize; ++n) table[n] = n * std::log(n);
  return table;
}();

}  // namespace infogain::detail
