#include "frontends/cstar/lowering/drift.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/reverse_graph.hpp>

namespace brainscan::frontends::cstar {
namespace {

using ir::LocationId;
using ir::Op;
using ir::Term;
using ir::VariableId;

/// The variable that a word is copied from, which is the memory for a load. `no_id` for a computed word.
VariableId holder_of(const ir::Terms& terms, Term word) {
  const ir::Node& node = terms[terms[word].op == Op::read ? terms[word].args[0] : word];
  return node.op == Op::variable ? static_cast<VariableId>(node.value) : ir::no_id;
}

/// A word that is kept at a location, as the sum that it is if it was moved there.
Address as_kept(const Unit& unit, LocationId location, Term word) {
  const auto move = unit.moves.find({location, word});
  return move == unit.moves.end() ? Address{word} : move->second;
}

/// The stores that make a new value of an array, in their order.
std::vector<ir::Node> stores_in(const ir::Terms& terms, Term array) {
  std::vector<ir::Node> stores;
  for (; terms[array].op == Op::write; array = terms[array].args[0]) stores.push_back(terms[array]);
  std::ranges::reverse(stores);
  return stores;
}

template <class Graph>
std::vector<boost::default_color_type> colours_from(const Graph& graph, std::size_t start) {
  std::vector<boost::default_color_type> colours(boost::num_vertices(graph));
  boost::breadth_first_search(graph, start, boost::color_map(colours.data()));
  return colours;
}

/// Where words are copied to, in any order of statements. One variable carries every call's result, so it has two nodes
/// for each procedure: for what that gets from its callees, and for what it returns.
class CopyGraph {
 public:
  CopyGraph(Unit& unit, std::span<const Body> bodies)
      : unit_(unit), system_(unit.system), moves_(system_.variables.size() + 2 * bodies.size()), graph_(moves_ + 2) {
    for (const auto& [global, value] : unit.moved_globals) add_copy(ir::no_id, value, global);
    for (LocationId location = 0; location < system_.locations.size(); ++location) {
      for (const ir::Edge& edge : system_.locations[location].edges) add_copies(location, edge);
    }
    for (const Body& body : bodies) {
      for (const PendingCall& call : body.calls) add_copies(call, bodies[call.callee]);
      for (const Access& access : body.accesses) add_copy(access.location, {access.address.base}, accesses_);
    }
  }

  /// The variables on the ways from a move to an access.
  [[nodiscard]] std::vector<bool> carriers() const {
    const auto after_move = colours_from(graph_, moves_);
    const auto before_access = colours_from(boost::make_reverse_graph(graph_), accesses_);
    std::vector<bool> carriers(system_.variables.size());
    for (std::size_t node = 0; node < moves_; ++node) {
      if (after_move[node] != boost::white_color && before_access[node] != boost::white_color)
        carriers[node < carriers.size() ? node : unit_.result] = true;
    }
    return carriers;
  }

 private:
  [[nodiscard]] std::size_t returned_by(ir::ProcedureId procedure) const {
    return system_.variables.size() + 2 * std::size_t{procedure};
  }
  [[nodiscard]] std::size_t node_of(VariableId variable, LocationId location) const {
    return variable == unit_.result ? returned_by(system_.locations[location].procedure) + 1 : variable;
  }

  void add_copy(LocationId location, const Address& value, std::size_t to) {
    if (system_.terms.word(unit_.memory.drift(value)) != ir::Word{0}) boost::add_edge(moves_, to, graph_);
    const VariableId from = holder_of(system_.terms, value.base);
    if (from != ir::no_id) boost::add_edge(node_of(from, location), to, graph_);
  }

  void add_copies(LocationId location, const ir::Edge& edge) {
    for (const auto& [variable, value] : edge.assignments) {
      if (system_.terms.sort(value).is_array()) {
        for (const ir::Node& store : stores_in(system_.terms, value))
          add_copy(location, as_kept(unit_, location, store.args[2]), variable);
        continue;
      }
      const bool is_returned = variable == unit_.result && edge.transfer == ir::Transfer::return_from_call;
      add_copy(location, as_kept(unit_, location, value),
               is_returned ? returned_by(system_.locations[location].procedure) : node_of(variable, location));
    }
  }

  void add_copies(const PendingCall& call, const Body& callee) {
    for (std::size_t index = 0; index < call.arguments.size(); ++index)
      add_copy(call.location, as_kept(unit_, call.location, call.arguments[index]), callee.parameters[index]);
    boost::add_edge(returned_by(call.callee), node_of(unit_.result, call.location), graph_);
  }

  Unit& unit_;
  ir::System& system_;
  std::size_t moves_;
  std::size_t accesses_ = moves_ + 1;
  boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS> graph_;
};

class Partners {
 public:
  Partners(Unit& unit, const std::vector<bool>& carriers)
      : unit_(unit), system_(unit.system), terms_(system_.terms), partners_(carriers.size(), ir::no_id) {
    for (VariableId id = 0; id < carriers.size(); ++id) {
      if (!carriers[id]) continue;
      const ir::Variable& carrier = system_.variables[id];
      const Term zero = unit.constant(0);
      partners_[id] =
          system_.add_variable({.name = carrier.name + "_drift",
                                .sort = carrier.sort,
                                .initial = carrier.sort.is_array() ? terms_.fill(zero, carrier.sort.index_width) : zero,
                                .procedure = carrier.procedure,
                                .is_register = carrier.is_register,
                                .is_hidden = true,
                                .block_sizes = carrier.block_sizes});
    }
    for (const auto& [global, value] : unit.moved_globals) {
      if (partners_[global] != ir::no_id) system_.variables[partners_[global]].initial = unit.memory.drift(value);
    }
  }

  void assign_on(LocationId location, ir::Edge& edge) {
    for (std::size_t index = 0, count = edge.assignments.size(); index < count; ++index) {
      const auto [variable, value] = edge.assignments[index];
      const VariableId partner = partners_[variable];
      if (partner == ir::no_id) continue;
      Term drift = terms_.sort(value).is_array() ? system_.term(partner) : drift_kept(location, value);
      for (const ir::Node& store : stores_in(terms_, value))
        drift = terms_.write(drift, store.args[1], drift_kept(location, store.args[2]));
      edge.assignments.push_back({partner, drift});
    }
  }

  void add_parameters(Body& body) const {
    for (const VariableId parameter : std::vector{body.parameters}) {
      if (partners_[parameter] != ir::no_id) body.parameters.push_back(partners_[parameter]);
    }
  }

  void add_arguments(PendingCall& call, const Body& callee) {
    for (std::size_t index = 0, count = call.arguments.size(); index < count; ++index) {
      if (partners_[callee.parameters[index]] != ir::no_id)
        call.arguments.push_back(drift_kept(call.location, call.arguments[index]));
    }
  }

  void correct(const Access& access) {
    const Address& address = access.address;
    const Term drift = drift_of(address.base);
    if (terms_.is_constant(drift)) return;
    const Address from_home{terms_.sub(address.base, drift),
                            address.offset ? terms_.add(address.offset, drift) : drift};
    const auto failure = [&](const Address& at) {
      return terms_.bit_and(access.guard, unit_.memory.is_outside(at, access.length));
    };
    std::vector<ir::Site>& sites = system_.locations[access.location].sites;
    const auto site = std::ranges::find(sites, failure(address), &ir::Site::failure);
    // Of equal accesses in one statement, only the first has a site.
    if (site != sites.end()) site->failure = failure(from_home);
  }

 private:
  Term drift_of(Term word) {
    const VariableId holder = holder_of(terms_, word);
    if (holder == ir::no_id || partners_[holder] == ir::no_id) return unit_.constant(0);
    const Term partner = system_.term(partners_[holder]);
    return terms_[word].op == Op::read ? terms_.read(partner, terms_[word].args[1]) : partner;
  }

  Term drift_kept(LocationId location, Term word) {
    const Address value = as_kept(unit_, location, word);
    const Term earlier = drift_of(value.base);
    return terms_.add(earlier, unit_.memory.drift(value));
  }

  Unit& unit_;
  ir::System& system_;
  ir::Terms& terms_;
  std::vector<VariableId> partners_;
};

}  // namespace

void track_drift(Unit& unit, std::span<Body> bodies) {
  if (unit.moves.empty() && unit.moved_globals.empty()) return;
  Partners partners(unit, CopyGraph(unit, bodies).carriers());
  for (LocationId location = 0; location < unit.system.locations.size(); ++location) {
    for (ir::Edge& edge : unit.system.locations[location].edges) partners.assign_on(location, edge);
  }
  for (Body& body : bodies) {
    partners.add_parameters(body);
    for (PendingCall& call : body.calls) partners.add_arguments(call, bodies[call.callee]);
    for (const Access& access : body.accesses) partners.correct(access);
  }
}

}  // namespace brainscan::frontends::cstar
