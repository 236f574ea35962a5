#include "ir/transforms/product/pair.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "ir/walk.hpp"

namespace brainscan::ir {
namespace {

/// A write of a known length up to this needs no loop, and so no invariant.
constexpr Word longest_unrolled_write = 256;

/// It stands where the program starts.
CheckId add_difference_check(System& system) {
  const CheckId id = add_reported_check(system, {kinds::difference, system.locations[system.entry].position});
  for (Location& location : system.locations) {
    for (Site& site : location.sites) {
      if (site.is_assumption() && site.is_stated) site.check = id;
    }
  }
  return id;
}

/// When a run that has passed the location's sites ends there.
Term ends_at(System& system, const Location& location) {
  const auto always_ends_run = [&](const Site& site) {
    return site.failure == Terms::yes && (site.is_assumption() || system.checks[site.check].ends_run);
  };
  if (std::ranges::any_of(location.sites, always_ends_run)) return Terms::no;
  Term goes_on = Terms::no;
  for (const Edge& edge : location.edges) goes_on = system.terms.bit_or(goes_on, edge.guard);
  return system.terms.bit_not(goes_on);
}

/// Copies the reference into the program's system. Gives its entry.
LocationId import_reference(const System& from, System& into) {
  const auto shifter = [](std::size_t count) {
    return [count](std::uint32_t id) { return id == no_id ? id : static_cast<std::uint32_t>(id + count); };
  };
  const auto variable_id = shifter(into.variables.size());
  const auto location_id = shifter(into.locations.size());
  const auto procedure_id = shifter(into.procedures.size());
  // Both programs may have the same addresses, so those of the reference are moved past the others.
  const Word first_address = into.addresses.empty() ? 0 : into.addresses.rbegin()->first + 1;
  for (const auto& [address, target] : from.addresses) into.addresses[first_address + address] = location_id(target);
  for (const Procedure& procedure : from.procedures)
    into.procedures.push_back({"reference." + procedure.name, location_id(procedure.entry)});
  for (Variable variable : from.variables) {
    if (variable.procedure == no_id) variable.name.insert(0, "reference.");
    variable.procedure = procedure_id(variable.procedure);
    variable.block_sizes = variable_id(variable.block_sizes);
    variable.cursor = variable_id(variable.cursor);
    into.add_variable(std::move(variable));
  }
  Substitution copy(from.terms, into.terms,
                    [&](Term leaf) { return into.term(variable_id(static_cast<VariableId>(from.terms[leaf].value))); });
  for (VariableId id = 0; id < from.variables.size(); ++id)
    into.variables[variable_id(id)].initial = copy(from.variables[id].initial);
  for (const Location& location : from.locations) {
    const LocationId at = into.add_location({.procedure = procedure_id(location.procedure)});
    for (const Site& site : location.sites) {
      if (site.is_assumption() || from.checks[site.check].ends_run)
        into.locations[at].sites.push_back({no_id, copy(site.failure), copy(site.delay), false});
    }
    for (Edge edge : location.edges) {
      for (Term* term : {&edge.guard, &edge.cost, &edge.computed_target}) *term = copy(*term);
      if (edge.computed_target)
        edge.computed_target = into.terms.add(into.terms.zext(edge.computed_target, word_width), first_address);
      for (Assignment& assignment : edge.assignments)
        assignment = {variable_id(assignment.variable), copy(assignment.value)};
      edge.target = location_id(edge.target);
      edge.resume = location_id(edge.resume);
      std::ranges::transform(edge.effect.operands, edge.effect.operands.begin(), std::ref(copy));
      std::ranges::transform(edge.effect.results, edge.effect.results.begin(), variable_id);
      edge.effect.memory = variable_id(edge.effect.memory);
      into.add_edge(at, std::move(edge));
    }
  }
  return location_id(from.entry);
}

/// Gives the locations from `first` on the form that `Side` describes.
class SideMaker {
 public:
  SideMaker(Pair& pair, Ending ending)
      : pair_(pair), system_(pair.system), terms_(pair.system.terms), ending_(ending) {}

  Side make(LocationId first, LocationId entry, const std::string& name) && {
    const auto last = static_cast<LocationId>(system_.locations.size());
    side_ = {entry, system_.add_location(), pair_.add_scratch(name + ".result", {word_width}),
             pair_.add_scratch(name + ".has_exited", {1})};
    operand_ = pair_.add_scratch(name + ".operand", {word_width});
    is_assigned_.resize(system_.variables.size());
    for (LocationId at = first; at < last; ++at) {
      for (const Edge& edge : system_.locations[at].edges) {
        for (const Assignment& assignment : edge.assignments) is_assigned_[assignment.variable] = true;
        for (const VariableId result : edge.effect.results) is_assigned_[result] = true;
      }
    }
    for (from_ = first; from_ < last; ++from_) {
      const Term ends = ends_at(system_, system_.locations[from_]);
      for (Edge& edge : std::exchange(system_.locations[from_].edges, {})) add(std::move(edge));
      system_.add_edge(from_, {.guard = ends, .target = side_.end});
    }
    return side_;
  }

 private:
  void add(Edge edge) {
    const Effect effect = std::exchange(edge.effect, {});
    switch (effect.kind) {
      case Effect::Kind::read_byte: return add_read(std::move(edge), effect);
      case Effect::Kind::write_byte:
      case Effect::Kind::write_bytes: return add_write(std::move(edge), effect);
      case Effect::Kind::exit: {
        const Term code = effect.operands[0];
        const bool is_result = ending_ == Ending::result && effect.operands.size() > 1;
        edge.assignments.push_back({side_.result, as_word(is_result ? code : terms_.resize(code, 8))});
        if (ending_ == Ending::result && !is_result) edge.assignments.push_back({side_.has_exited, Terms::yes});
        break;
      }
      // Nothing says what a file holds, or that both programs mean the same one.
      case Effect::Kind::open_file: system_.add_site(from_, pair_.alignment, edge.guard); break;
      default: edge.effect = effect;
    }
    system_.add_edge(from_, std::move(edge));
  }

  Term as_word(Term term) { return terms_.zext(term, word_width); }

  LocationId location_with(std::vector<Edge> edges) {
    const Location& from = system_.locations[from_];
    return system_.add_location({.edges = std::move(edges), .position = from.position, .procedure = from.procedure});
  }

  void add_read(Edge edge, Effect read) {
    Term& descriptor = read.operands[0];
    descriptor = as_word(descriptor);
    if (!edge.assignments.empty() && !terms_.is_constant(descriptor))
      edge.assignments.push_back({operand_, std::exchange(descriptor, system_.term(operand_))});
    edge.target = location_with({{.target = edge.target, .effect = std::move(read)}});
    system_.add_edge(from_, std::move(edge));
  }

  /// The edge's assignments come last, so the operands keep their values.
  void add_write(Edge edge, const Effect& write) {
    const Term guard = std::exchange(edge.guard, Terms::yes);
    const Term counts = terms_.eq(write.operands[0], standard_output);
    const LocationId after = location_with({std::move(edge)});
    system_.add_edge(from_, {.guard = terms_.bit_and(guard, terms_.bit_not(counts)), .target = after});
    if (counts == Terms::no) return;
    Edge start{.guard = terms_.bit_and(guard, counts), .target = after};
    if (write.kind == Effect::Kind::write_byte) {
      start.target = write_before(after, write.operands[1]);
    } else if (const auto length = terms_.word(write.operands[2]); length && *length <= longest_unrolled_write) {
      for (Word offset = *length; offset-- > 0;)
        start.target = write_before(start.target, byte_of(write, terms_.constant(offset, word_width)));
    } else {
      const Term offset = system_.term(operand_);
      const Term is_done = terms_.eq(offset, as_word(write.operands[2]));
      start.assignments = {{operand_, terms_.constant(0, word_width)}};
      start.target = location_with({{.guard = is_done, .target = after}});
      const LocationId round =
          location_with({{.assignments = {{operand_, terms_.add(offset, 1)}}, .target = start.target}});
      const LocationId event = write_before(round, byte_of(write, offset));
      system_.add_edge(start.target, {.guard = terms_.bit_not(is_done), .target = event});
    }
    system_.add_edge(from_, std::move(start));
  }

  LocationId write_before(LocationId target, Term value) {
    const Effect write{Effect::Kind::write_byte, {terms_.constant(standard_output, word_width), as_word(value)}};
    return location_with({{.target = target, .effect = write}});
  }

  Term byte_of(const Effect& write, Term offset) {
    const Variable& memory = system_.variables[write.memory];
    const Term address = terms_.add(as_word(write.operands[1]), offset);
    const Word bytes_in_word = memory.sort.width / 8;
    const auto low_bits = static_cast<Width>(std::countr_zero(bytes_in_word));
    const Term index = terms_.resize(terms_.slice(address, word_width - 1, low_bits), memory.sort.index_width);
    // Text that is known keeps a product from pairing writes that cannot match.
    const bool is_known = !is_assigned_[write.memory] && memory.initial && terms_.is_constant(index);
    const Term element = terms_.read(is_known ? memory.initial : memory.term, index);
    const Term shift = terms_.binary(Op::mul, terms_.binary(Op::bit_and, address, bytes_in_word - 1), 8);
    return terms_.resize(terms_.binary(Op::lshr, element, terms_.resize(shift, memory.sort.width)), 8);
  }

  Pair& pair_;
  System& system_;
  Terms& terms_;
  Ending ending_;
  Side side_;
  VariableId operand_ = no_id;  ///< A read's descriptor, or how far a write has got.
  std::vector<bool> is_assigned_;
  LocationId from_ = no_id;
};

bool asks_for_the_end(const Location& location) {
  const Effect* const read = event_at(location, Effect::Kind::read_byte);
  return read != nullptr && read->results.size() > 1;
}

}  // namespace

CheckId add_reported_check(System& system, Check check) {
  const auto id = static_cast<CheckId>(system.reported_checks());
  system.checks.insert(system.checks.begin() + id, std::move(check));
  if (system.out_of_memory == no_id) return id;
  ++system.out_of_memory;
  for (Location& location : system.locations) {
    for (Site& site : location.sites) site.check += site.check == id ? 1 : 0;
  }
  return id;
}

VariableId Pair::add_scratch(std::string name, Sort sort) {
  const Term zero = system.terms.constant(0, sort.width);
  return system.add_variable({.name = std::move(name),
                              .sort = sort,
                              .initial = sort.is_array() ? system.terms.fill(zero, sort.index_width) : zero,
                              .is_register = !sort.is_array(),
                              .is_hidden = true});
}

void Pair::deliver(const Effect& read, std::span<const Term> values, std::vector<Assignment>& assignments) const {
  for (std::size_t at = 0; at < std::min(read.results.size(), input.size()); ++at)
    assignments.push_back({read.results[at], values[at]});
}

std::vector<Term> Pair::input_terms() const {
  std::vector<Term> terms(input.size());
  std::ranges::transform(input, terms.begin(), [&](VariableId variable) { return system.term(variable); });
  return terms;
}

Term Pair::endings_differ() {
  const auto differ = [&](VariableId Side::*part) {
    return system.terms.ne(system.term(reference.*part), system.term(program.*part));
  };
  return system.terms.bit_or(differ(&Side::result), differ(&Side::has_exited));
}

Pair pair_of(const System& reference, System program, Ending ending) {
  Pair pair{std::move(program)};
  System& system = pair.system;
  pair.difference = add_difference_check(system);
  const auto is_coded = [](const System& side) { return side.origin && side.origin->has_coded_input; };
  const bool has_coded_input = is_coded(system) || is_coded(reference);
  // A code that is read in the wrong way stands for no text, so nothing that follows is a run of the program.
  pair.alignment = add_reported_check(system, {.kind = kinds::mark, .ends_run = has_coded_input});
  pair.program = SideMaker(pair, ending).make(0, system.entry, "program");
  pair.first_of_reference = static_cast<LocationId>(system.locations.size());
  const LocationId entry = import_reference(reference, system);
  pair.reference = SideMaker(pair, ending).make(pair.first_of_reference, entry, "reference");
  pair.input = {pair.add_scratch("both.byte", {8})};
  if (std::ranges::any_of(system.locations, asks_for_the_end))
    pair.input.push_back(pair.add_scratch("both.delivered", {1}));
  system.origin = std::make_shared<const Origin>(Origin{.has_coded_input = has_coded_input});
  if (!system.max_input) system.max_input = reference.max_input;
  return pair;
}

const Effect* event_at(const Location& location, Effect::Kind kind) {
  return location.edges.size() == 1 && location.edges[0].effect.kind == kind ? &location.edges[0].effect : nullptr;
}

System with_difference_at_ends(System system) {
  const CheckId difference = add_difference_check(system);
  for (Location& location : system.locations) {
    if (const Term ends = ends_at(system, location); ends != Terms::no)
      location.sites.push_back({.check = difference, .failure = ends, .is_stated = false});
  }
  return system;
}

}  // namespace brainscan::ir
