#include "ir/transforms/product/sequence.hpp"

#include <set>

namespace brainscan::ir {
namespace {

/// The manual states this limit on the inputs that count.
constexpr Word longest_record = Word{1} << 40U;

/// What the reference has read or written, as an array for each part of an entry, and how far the program has got.
class Record {
 public:
  Record(Pair& pair, const std::string& name, std::span<const Width> parts)
      : system_(pair.system),
        terms_(pair.system.terms),
        length_(add_counter(name + ".length")),
        position_(add_counter(name + ".position")) {
    for (const Width width : parts)
      arrays_.push_back(pair.add_scratch(name + "." + std::to_string(arrays_.size()), {width, word_width}));
  }

  [[nodiscard]] Term is_used_up() { return terms_.eq(system_.term(position_), system_.term(length_)); }

  [[nodiscard]] std::vector<Term> next_entry() {
    std::vector<Term> entry;
    entry.reserve(arrays_.size());
    for (const VariableId array : arrays_) entry.push_back(terms_.read(system_.term(array), system_.term(position_)));
    return entry;
  }

  [[nodiscard]] Assignment advance() { return {position_, terms_.add(system_.term(position_), 1)}; }

  [[nodiscard]] std::vector<Assignment> append(std::span<const Term> entry) {
    const Term length = system_.term(length_);
    std::vector<Assignment> assignments{{length_, terms_.add(length, 1)}};
    for (std::size_t part = 0; part < arrays_.size(); ++part)
      assignments.push_back({arrays_[part], terms_.write(system_.term(arrays_[part]), length, entry[part])});
    return assignments;
  }

 private:
  VariableId add_counter(std::string name) {
    return system_.add_variable({.name = std::move(name),
                                 .sort = {word_width},
                                 .initial = terms_.constant(0, word_width),
                                 .is_key = true,
                                 .is_hidden = true,
                                 .greatest = longest_record});
  }

  System& system_;
  Terms& terms_;
  VariableId length_;
  VariableId position_;
  std::vector<VariableId> arrays_;
};

/// The parts of a read's entry: its results, and then its descriptor unless all reads have the same.
std::vector<Width> parts_of_a_read(const Pair& pair) {
  std::vector<Width> parts;
  for (const VariableId result : pair.input) parts.push_back(pair.system.variables[result].sort.width);
  std::set<Term> descriptors;
  for (const Location& location : pair.system.locations) {
    if (const Effect* const read = event_at(location, Effect::Kind::read_byte)) descriptors.insert(read->operands[0]);
  }
  // Each side has its own variables, so a term that both use is a constant.
  if (descriptors.size() > 1) parts.push_back(word_width);
  return parts;
}

class Sequence {
 public:
  explicit Sequence(Pair& pair)
      : pair_(pair),
        system_(pair.system),
        terms_(pair.system.terms),
        input_(pair, "input", parts_of_a_read(pair)),
        output_(pair, "output", std::array{word_width}),
        differs_(pair.add_scratch("output.differs", {1})) {}

  void connect() {
    for (auto at = static_cast<LocationId>(system_.locations.size()); at-- > 0;) {
      const bool is_read = event_at(system_.locations[at], Effect::Kind::read_byte) != nullptr;
      if (!is_read && event_at(system_.locations[at], Effect::Kind::write_byte) == nullptr) continue;
      const Edge event = std::move(system_.locations[at].edges[0]);
      system_.locations[at].edges.clear();
      if (at >= pair_.first_of_reference) {
        is_read ? record_read(at, event) : record_write(at, event);
      } else {
        is_read ? repeat_read(at, event) : compare_write(at, event);
      }
    }
    system_.entry = pair_.reference.entry;
    system_.add_edge(pair_.reference.end, {.target = pair_.program.entry});
    const Term outputs_differ = terms_.bit_or(system_.term(differs_), terms_.bit_not(output_.is_used_up()));
    system_.add_site(pair_.program.end, pair_.difference, terms_.bit_or(outputs_differ, pair_.endings_differ()));
  }

 private:
  /// Reads a new byte, and then makes the assignments.
  void read_anew(LocationId at, Term guard, const Edge& event, std::vector<Assignment> assignments) {
    pair_.deliver(event.effect, pair_.input_terms(), assignments);
    const LocationId after =
        system_.add_location({.edges = {{.assignments = std::move(assignments), .target = event.target}},
                              .procedure = system_.locations[at].procedure});
    system_.add_edge(at, {.guard = guard, .target = after, .effect = pair_.read_for_both(event.effect)});
  }

  void record_read(LocationId at, const Edge& event) {
    std::vector<Term> entry = pair_.input_terms();
    entry.push_back(event.effect.operands[0]);
    read_anew(at, Terms::yes, event, input_.append(entry));
  }

  void repeat_read(LocationId at, const Edge& event) {
    const std::vector<Term> entry = input_.next_entry();
    Edge again{terms_.bit_not(input_.is_used_up()), {input_.advance()}, {}, event.target};
    if (entry.size() > pair_.input.size()) {
      system_.add_site(at, pair_.alignment,
                       terms_.bit_and(again.guard, terms_.ne(entry.back(), event.effect.operands[0])));
    }
    pair_.deliver(event.effect, entry, again.assignments);
    system_.add_edge(at, std::move(again));
    read_anew(at, input_.is_used_up(), event, {});
  }

  void record_write(LocationId at, const Edge& event) {
    system_.add_edge(at, {.assignments = output_.append({&event.effect.operands[1], 1}), .target = event.target});
  }

  /// The position stops at the end, so that a loop which writes for ever can repeat its state.
  void compare_write(LocationId at, const Edge& event) {
    const Term differs =
        terms_.bit_or(system_.term(differs_), terms_.ne(output_.next_entry()[0], event.effect.operands[1]));
    system_.add_edge(
        at, {terms_.bit_not(output_.is_used_up()), {output_.advance(), {differs_, differs}}, {}, event.target});
    system_.add_edge(at, {output_.is_used_up(), {{differs_, Terms::yes}}, {}, event.target});
  }

  Pair& pair_;
  System& system_;
  Terms& terms_;
  Record input_;
  Record output_;
  VariableId differs_;
};

}  // namespace

System in_sequence(Pair pair) {
  Sequence(pair).connect();
  return std::move(pair.system);
}

}  // namespace brainscan::ir
