#include "core/limits.hpp"

#include <array>
#include <cstdio>
#include <string>

#include "core/error.hpp"

namespace infogain {
namespace {

std::string withCommas(double count) {
  constexpr double largestExact = 9e15;
  if (count > largestExact) {
    std::array<char, 32> text{};
    (void)std::snprintf(text.data(), text.size(), "%.3g", count);
    return text.data();
  }
  std::string digits = std::to_string(static_cast<std::uint64_t>(count));
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

}  // namespace

void Limit::check(double count) const {
  if (count <= static_cast<double>(most)) return;
  throw Error("limit", withCommas(count) + " " + std::string(unit) + " is past the limit of " +
                           withCommas(static_cast<double>(most)) + ". " + std::string(remedy));
}

void Limit::refuse() const {
  throw Error("limit", "There are more than " + withCommas(static_cast<double>(most)) + " " +
                           std::string(unit) + ", which is the limit. " + std::string(remedy));
}

}  // namespace infogain
