#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace infogain {

/// Where in the user's data something was found. An empty name and line 0 mean "does not apply".
struct Place {
  std::string column;
  std::uint32_t line = 0;
};

/// A fault in the input. It reaches the caller as an `InfogainError`, whose codes it shares.
class Error : public std::runtime_error {
 public:
  Error(std::string code, const std::string& message, Place place = {})
      : std::runtime_error(message), code_(std::move(code)), place_(std::move(place)) {}

  [[nodiscard]] const std::string& code() const { return code_; }
  [[nodiscard]] const Place& place() const { return place_; }

 private:
  std::string code_;
  Place place_;
};

struct Warning {
  std::string code;
  std::string message;
  Place place;
};

using Warnings = std::vector<Warning>;

}  // namespace infogain
