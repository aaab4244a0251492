#include "bindings/convert.hpp"

namespace infogain::bindings {

val object(std::initializer_list<std::pair<const char*, val>> fields) {
  val result = val::object();
  for (const auto& [name, value] : fields) {
    if (!value.isUndefined()) result.set(val(name), value);
  }
  return result;
}

val text(std::string_view utf8) {
  // Embind's own search for a NUL is slow in shared memory.
  const std::string copy(utf8);
  return copy.find('\0') == std::string::npos ? val::u8string(copy.c_str()) : val(copy);
}

val texts(const TextList& list) {
  val array = val::array();
  for (std::uint32_t i = 0; i < list.size(); ++i) array.set(i, text(list[i]));
  return array;
}

val notice(const std::string& code, std::string_view message, const Place& place) {
  return object({{"code", text(code)},
                 {"message", text(message)},
                 {"column", place.column.empty() ? val::undefined() : text(place.column)},
                 {"line", place.line == 0 ? val::undefined() : val(place.line)}});
}

std::string normalizeText(std::string_view utf8) {
  return text(utf8).call<std::string>("normalize");
}

}  // namespace infogain::bindings
