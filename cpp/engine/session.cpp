#include "engine/session.hpp"

#include <algorithm>

namespace infogain::engine {

void Session::hold(std::size_t at, Columns more) {
  columns.resize(std::max(columns.size(), at + more.size()));
  std::ranges::move(more, columns.data() + at);
}

std::shared_ptr<Session> Engine::open(unsigned id) {
  auto& session = sessions_[id];
  if (!session) session = std::make_shared<Session>(Session{.engine = this});
  return session;
}

std::shared_ptr<Session> Engine::find(unsigned id) const {
  const auto found = sessions_.find(id);
  if (found == sessions_.end())
    throw Error("table-disposed", "The Table was disposed while in use.");
  return found->second;
}

}  // namespace infogain::engine
