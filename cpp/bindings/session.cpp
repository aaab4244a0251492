#include "bindings/session.hpp"

namespace infogain::bindings {
namespace {

auto& sessions() {
  static std::map<unsigned, std::shared_ptr<Session>> byId;
  return byId;
}

auto& operations() {
  static std::map<std::string, Operation> byName;
  return byName;
}

}  // namespace

std::shared_ptr<Session> Session::open(unsigned id) {
  auto& session = sessions()[id];
  if (!session) session = std::make_shared<Session>();
  return session;
}

std::shared_ptr<Session> Session::find(unsigned id) {
  const auto found = sessions().find(id);
  if (found == sessions().end())
    throw Error("table-disposed", "The Table was disposed while in use.");
  return found->second;
}

void Session::close(unsigned id) { sessions().erase(id); }

Registration::Registration(const char* name, Operation operation) noexcept {
  operations()[name] = operation;
}

Operation operationNamed(const std::string& name) { return operations().at(name); }

}  // namespace infogain::bindings
