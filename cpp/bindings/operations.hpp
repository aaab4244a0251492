#pragma once

#include <emscripten/val.h>

#include <string>

#include "engine/session.hpp"

namespace infogain::bindings {

/// An operation of the engine, with its request and result in JavaScript.
using Operation = Task<emscripten::val> (*)(Context&, engine::Session&, emscripten::val);

Operation operationNamed(const std::string& name);

}  // namespace infogain::bindings
