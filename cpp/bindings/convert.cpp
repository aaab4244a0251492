#include "bindings/convert.hpp"

namespace infogain::bindings {

val text(std::string_view utf8) {
  // Embind's own search for a NUL is slow in shared memory.
  const std::string copy(utf8);
  return copy.find('\0') == std::string::npos ? val::u8string(copy.c_str()) : val(copy);
}

Task<val> ready(val value) { co_return value; }

Task<val> objectOf(Fields fields) {
  val object = val::object();
  for (auto& [name, field] : fields) object.set(name, co_await field);
  co_return object;
}

Task<> inTurn(std::vector<Task<>> tasks) {
  for (Task<>& task : tasks) co_await task;
}

}  // namespace infogain::bindings
