#include "table/text_list.hpp"

#include <algorithm>

#include "core/simd.hpp"

namespace infogain {

void TextList::add(const std::string_view& text) {
  const std::size_t begin = bytes_.size();
  const std::size_t size = text.size();
  bytes_.resize(begin + size);
  ends_.push_back(begin + size);

  // WebAssembly's own copy is a call out of the module, which costs more than a short text does.
  char* const copy = bytes_.data() + begin;
  const auto copyBy = [&]<class Word>(Word) {
    for (std::size_t next = 0; next < size; next += sizeof(Word)) {
      const std::size_t at = std::min(next, size - sizeof(Word));
      simd::store(copy + at, simd::load<Word>(&text[at]));
    }
  };
  if (size >= 16) return copyBy(simd::Bytes{});
  if (size >= 4) return copyBy(std::uint32_t{});
  copyBy(char{});
}

}  // namespace infogain
