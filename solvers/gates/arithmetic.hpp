#pragma once

#include "ir/op.hpp"
#include "solvers/gates/circuit.hpp"

// The circuits for operations on words. Two operands have the same width, and so has the result.
namespace brainscan::solvers {

[[nodiscard]] Bus constant_bus(ir::Word word, std::size_t width);

Bus choose(Circuit& circuit, Wire condition, const Bus& then, Bus otherwise);
Wire is_equal(Circuit& circuit, Bus a, const Bus& b);
Wire is_less(Circuit& circuit, const Bus& a, const Bus& b);

/// Any operator for which `ir::is_binary` holds. A comparison gives one wire.
Bus build(Circuit& circuit, ir::Op op, Bus a, Bus b);

}  // namespace brainscan::solvers
