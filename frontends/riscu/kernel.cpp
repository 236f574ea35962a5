#include "frontends/riscu/kernel.hpp"

namespace brainscan::frontends::riscu {
namespace {

using ir::Term;
using namespace registers;
using EffectKind = ir::Effect::Kind;

constexpr ir::Word first_free_descriptor = 3;

}  // namespace

Kernel::Kernel(ir::System& system, const Machine& machine, const Source& source, ir::Origin& origin)
    : system_(&system),
      terms_(&system.terms),
      machine_(&machine),
      source_(&source),
      origin_(&origin),
      input_(system, source, origin) {}

void Kernel::add_ecall(ir::LocationId at, ir::LocationId next, SystemCallSet calls) {
  Ecall ecall{at, next};
  Term unknown = calls[static_cast<std::size_t>(SystemCall::unknown)] ? ir::Terms::yes : ir::Terms::no;
  Term leaves_code = ir::Terms::no;
  for (std::size_t index = 0; index < system_call_numbers.size(); ++index) {
    if (!calls[index]) continue;
    const auto call = static_cast<SystemCall>(index);
    const Term guard =
        calls.count() == 1 ? ir::Terms::yes : terms_->eq(machine_->value(a7), system_call_numbers[index]);
    unknown = terms_->bit_and(unknown, terms_->bit_not(guard));
    if (returns(call) && next == ir::no_id) {
      leaves_code = terms_->bit_or(leaves_code, guard);
      continue;
    }
    switch (call) {
      case SystemCall::read: add_read(ecall, guard); break;
      case SystemCall::write: add_write(ecall, guard); break;
      case SystemCall::openat: add_openat(ecall, guard); break;
      case SystemCall::brk: add_brk(ecall, guard); break;
      default: add_exit(ecall, guard);
    }
  }
  if (const Term illegal = terms_->bit_or(unknown, leaves_code); illegal != ir::Terms::no) {
    system_->add_site(at, system_->add_check({ir::kinds::illegal_instruction, system_->locations[at].position}),
                      illegal);
  }
}

void Kernel::add_exit(Ecall& ecall, Term guard) {
  const Term code = machine_->value(a0);
  if (!source_->skip_nonzero_exit) {
    system_->add_site(ecall.at, check_of(ecall, ir::kinds::nonzero_exit, ecall.exit_check),
                      terms_->bit_and(guard, terms_->ne(code, 0)));
  }
  const ir::LocationId end = add_inner_location(ecall);
  system_->add_edge(ecall.at,
                    {.guard = guard, .cost = system_->steps(1), .target = end, .effect = {EffectKind::exit, {code}}});
}

void Kernel::add_read(Ecall& ecall, Term guard) {
  check_buffer(ecall, guard, Access::write);
  const ir::LocationId begin = add_inner_location(ecall);
  const ir::LocationId end = add_inner_location(ecall);
  system_->add_edge(ecall.at, {.guard = guard, .target = begin});
  const Term delivered = input_.add_read(
      begin, end, {machine_->memory(), machine_->value(a0), machine_->value(a1), machine_->value(a2), true});
  system_->add_edge(end, {.assignments = {{machine_->variable(a0), delivered}}, .target = ecall.next});
}

void Kernel::add_write(Ecall& ecall, Term guard) {
  check_buffer(ecall, guard, Access::read);
  const Term length = machine_->value(a2);
  system_->add_edge(ecall.at, {.guard = guard,
                               .assignments = {{machine_->variable(a0), length}},
                               .cost = system_->steps(1),
                               .target = ecall.next,
                               .effect = {.kind = EffectKind::write_bytes,
                                          .operands = {machine_->value(a0), machine_->value(a1), length},
                                          .memory = machine_->memory()}});
}

// The name is the program's memory up to its final zero, so a loop that takes no steps looks for that.
void Kernel::add_openat(Ecall& ecall, Term guard) {
  if (next_descriptor_ == ir::no_id) {
    next_descriptor_ = add_hidden("next_descriptor", first_free_descriptor, false);
    name_cursor_ = add_hidden("name_cursor", 0, true);
    origin_->assumptions.emplace_back("open succeeds");
  }
  const Term cursor = system_->term(name_cursor_);
  const Term descriptor = system_->term(next_descriptor_);
  const Term is_at_end = terms_->eq(machine_->load(cursor, 8), 0);
  const ir::LocationId scan = add_inner_location(ecall);
  system_->add_edge(ecall.at, {.guard = guard, .assignments = {{name_cursor_, machine_->value(a1)}}, .target = scan});
  system_->add_site(scan, check_of(ecall, ir::kinds::invalid_memory_access, ecall.memory_check),
                    machine_->bad_buffer(cursor, machine_->word(1), Access::read));
  system_->add_edge(
      scan,
      {.guard = terms_->bit_not(is_at_end), .assignments = {{name_cursor_, terms_->add(cursor, 1)}}, .target = scan});
  system_->add_edge(
      scan, {.guard = is_at_end,
             .assignments = {{machine_->variable(a0), descriptor}, {next_descriptor_, terms_->add(descriptor, 1)}},
             .cost = system_->steps(1),
             .target = ecall.next,
             .effect = {.kind = EffectKind::open_file,
                        .operands = {machine_->value(a1), machine_->value(a2), machine_->value(a3)},
                        .results = {machine_->variable(a0)},
                        .memory = machine_->memory()}});
}

void Kernel::add_brk(const Ecall& ecall, Term guard) {
  const Term wanted = machine_->value(a0);
  const Term old_break = system_->term(machine_->program_break());
  Term is_granted = terms_->ule(old_break, wanted);
  is_granted = terms_->bit_and(is_granted, terms_->ult(wanted, machine_->stack_floor()));
  is_granted = terms_->bit_and(is_granted, terms_->ule(wanted, machine_->word(address_space_size - 1)));
  const Term new_break = terms_->ite(is_granted, wanted, old_break);
  system_->add_edge(ecall.at,
                    {.guard = guard,
                     .assignments = {{machine_->variable(a0), new_break}, {machine_->program_break(), new_break}},
                     .cost = system_->steps(1),
                     .target = ecall.next});
}

ir::CheckId Kernel::check_of(const Ecall& ecall, std::string_view kind, ir::CheckId& check) {
  if (check == ir::no_id) check = system_->add_check({kind, system_->locations[ecall.at].position});
  return check;
}

void Kernel::check_buffer(Ecall& ecall, Term guard, Access access) {
  Term& bad = bad_buffers_[static_cast<std::size_t>(access)];
  if (!bad) bad = machine_->bad_buffer(machine_->value(a1), machine_->value(a2), access);
  system_->add_site(ecall.at, check_of(ecall, ir::kinds::invalid_memory_access, ecall.memory_check),
                    terms_->bit_and(guard, bad));
}

ir::LocationId Kernel::add_inner_location(const Ecall& ecall) {
  const ir::Location& outer = system_->locations[ecall.at];
  return system_->add_location({.position = outer.position, .procedure = outer.procedure});
}

ir::VariableId Kernel::add_hidden(std::string name, ir::Word initial, bool is_register) {
  return system_->add_variable({.name = std::move(name),
                                .sort = {machine_->width()},
                                .initial = machine_->word(initial),
                                .is_register = is_register,
                                .is_hidden = true});
}

}  // namespace brainscan::frontends::riscu
