#include "solvers/gates/blaster.hpp"

#include <algorithm>
#include <bit>

#include "ir/walk.hpp"
#include "solvers/gates/algebra.hpp"
#include "solvers/gates/arithmetic.hpp"

namespace brainscan::solvers {
namespace {

using ir::Op;
using ir::Width;
using ir::Word;

/// Narrower words are easy for clause learning too.
constexpr Width narrowest_for_algebra = 10;

Width width_of(Word word) { return static_cast<Width>(std::bit_width(word)); }

Wire bit_of(Word word, Width bit) { return low.negated_if(((word >> bit) & 1U) != 0); }

/// Above the width of its span, a value has the bits of one end of its range or those of the other, and the first of
/// these bits tells which. So no higher one needs gates.
Width telling_width(const ir::Bounds& bounds) { return std::min<Width>(width_of(bounds.span) + 1, bounds.width); }

/// Makes a bus of `telling_width` as wide as its term, and puts constants for the bits that are known.
void complete(Bus& bus, const ir::Bounds& bounds) {
  const Width telling_bit = width_of(bounds.span);
  bus.resize(bounds.width);
  if (telling_bit < bounds.width) {
    const Word differences = bounds.start ^ (bounds.start + bounds.span);
    const Wire is_near_end = bus[telling_bit].negated_if(bit_of(bounds.start, telling_bit) == high);
    for (Width bit = telling_bit; bit < bounds.width; ++bit) {
      const Wire flip = bit_of(differences, bit) == high ? is_near_end : low;
      bus[bit] = flip.negated_if(bit_of(bounds.start, bit) == high);
    }
  }
  for (Width bit = 0; bit < bounds.aligned_bits && bit < bounds.width; ++bit) bus[bit] = bit_of(bounds.start, bit);
}

/// Whether the lowest bits of the result depend on the operands' lowest bits alone.
bool works_upwards(Op op) { return op <= Op::mul; }

}  // namespace

Bus Blaster::bus(ir::Term term) {
  blast_cone(term);
  return bits(term, terms_->width(term));
}

Wire Blaster::wire(ir::Term term) {
  blast_cone(term);
  return wires_[places_[term.id].start];
}

void Blaster::blast_cone(ir::Term root) {
  if (places_.size() <= root.id) places_.resize(root.id + 1);
  ir::walk(
      *terms_, root, [&](ir::Term term) { return has_seen(term); }, [&](ir::Term term) { blast(term); });
}

Bus Blaster::bits(ir::Term term, Width width, Width first) const {
  const Place place = places_[term.id];
  const Wire* const stored = &wires_[place.start];
  Bus bus(width, stored[place.length - 1]);
  if (first < place.length) std::copy_n(stored + first, std::min(width, place.length - first), bus.begin());
  return bus;
}

void Blaster::blast(ir::Term term) {
  circuit_->poll(4);
  const ir::Node& node = (*terms_)[term];
  Bus bus;
  if (node.op == Op::variable) {
    bus = variable(term);
  } else if (const auto word = terms_->word(term)) {
    bus = constant_bus(*word, std::min(node.sort.width, width_of(*word) + 1));
  } else if (node.op == Op::constant) {
    const ir::Bits digits = terms_->bits(term);
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) bus.push_back(*digit == '1' ? high : low);
  } else if (node.sort.is_word()) {
    bus = operation(node, telling_width(terms_->bounds(term)));
    complete(bus, terms_->bounds(term));
  } else {
    bus = operation(node, node.sort.width);
  }
  while (bus.size() > 1 && bus.back() == bus[bus.size() - 2]) bus.pop_back();
  places_[term.id] = {wires_.size(), static_cast<Width>(bus.size())};
  wires_.insert(wires_.end(), bus.begin(), bus.end());
}

Bus Blaster::variable(ir::Term term) {
  const ir::Sort sort = terms_->sort(term);
  const Word greatest = sort.is_word() ? terms_->bounds(term).greatest() : 0;
  Bus bus(sort.is_word() ? width_of(greatest) : sort.width);
  for (Wire& wire : bus) wire = circuit_->input();
  if (greatest != 0) {
    // The highest bit stays clear where setting it would break the promise.
    const Wire highest = bus.back();
    bus.pop_back();
    bus.push_back(circuit_->both(highest, ~is_less(*circuit_, constant_bus(greatest, bus.size()), bus)));
  }
  bus.resize(sort.width, low);
  return bus;
}

std::optional<Wire> Blaster::equality_by_algebra(ir::Term a, ir::Term b) {
  const auto is_arithmetic = [&](ir::Term term) {
    const Op op = (*terms_)[term].op;
    return op == Op::add || op == Op::sub || op == Op::mul || (op == Op::ite && !terms_->is_constant(b));
  };
  if (!terms_->sort(a).is_word() || places_[a.id].length < narrowest_for_algebra) return std::nullopt;
  const auto summands = is_arithmetic(a) || is_arithmetic(b) ? cancelled_difference(*terms_, a, b) : std::nullopt;
  if (!summands) return std::nullopt;
  const Bus zero(terms_->width(a), low);
  Bus sum = zero;
  for (const auto& [conditions, factor] : *summands) {
    Wire counts = high;
    for (const ir::Term condition : conditions) counts = circuit_->both(counts, bits(condition, 1).front());
    sum = build(*circuit_, Op::add, sum, choose(*circuit_, counts, constant_bus(factor, zero.size()), zero));
  }
  return is_equal(*circuit_, sum, zero);
}

Bus Blaster::operation(const ir::Node& node, Width width) {
  const auto [a, b, c] = node.args;
  const auto whole = [&](ir::Term term) { return bits(term, terms_->width(term)); };
  switch (node.op) {
    case Op::concat: {
      Bus bus = whole(b);
      std::ranges::copy(whole(a), std::back_inserter(bus));
      return bus;
    }
    case Op::zext: {
      Bus bus = whole(a);
      bus.resize(width, low);
      return bus;
    }
    case Op::sext: return bits(a, width);
    case Op::slice: return bits(a, width, static_cast<Width>(node.value));
    case Op::bit_not: return build(*circuit_, Op::bit_xor, bits(a, width), Bus(width, high));
    case Op::ite: return choose(*circuit_, wires_[places_[a.id].start], bits(b, width), bits(c, width));
    default: break;
  }
  if (const auto wire = node.op == Op::eq ? equality_by_algebra(a, b) : std::nullopt) return {*wire};
  if (node.op == Op::eq || node.op == Op::ult) {
    // Repeating the highest pair of bits changes no comparison.
    width = std::max(places_[a.id].length, places_[b.id].length);
  } else if (!works_upwards(node.op)) {
    width = terms_->width(a);
  }
  return build(*circuit_, node.op, bits(a, width), bits(b, width));
}

}  // namespace brainscan::solvers
