#include "checkers/stepper/native_code.hpp"

#ifdef __x86_64__

#define XBYAK_NO_OP_NAMES
#include <tsl/robin_set.h>
#include <xbyak/xbyak.h>

#include <bit>
#include <utility>

#include "checkers/stepper/native_plan.hpp"

namespace brainscan::checkers {
namespace {

using ir::Op;
using ir::Word;
using Xbyak::Reg64;
using Frame = NativeCode::Frame;

/// Only what is used gets touched. When it is full, the stepper runs the remaining locations itself.
constexpr std::size_t buffer_size = std::size_t{64} << 20U;
constexpr std::size_t most_bytes_per_instruction = 320;

bool fits_immediate(Word word) { return static_cast<std::int64_t>(word) == static_cast<std::int32_t>(word); }

class X86Code final : public NativeCode, Xbyak::CodeGenerator {
 public:
  X86Code(Code& code, std::size_t locations)
      : CodeGenerator(buffer_size),
        code_(code),
        has_shadows_(!code.options().is_concrete),
        no_pauses_(locations),
        was_visited_(locations) {
    const std::array kept{words_, cache_, steps_, fuel_, pause_at_, frame_};
    const std::array<std::pair<Reg64, std::size_t>, 6> loaded{{{words_, offsetof(Frame, words)},
                                                               {shadows_, offsetof(Frame, shadows)},
                                                               {cache_, offsetof(Frame, cache)},
                                                               {pause_at_, offsetof(Frame, pause_at)},
                                                               {steps_, offsetof(Frame, steps)},
                                                               {fuel_, offsetof(Frame, fuel)}}};
    for (const Reg64& saved : kept) push(saved);
    mov(frame_, rdi);  // The arguments: the frame in rdi, and the code to run in rsi.
    for (const auto& [destination, offset] : loaded) mov(destination, ptr[frame_ + offset]);
    jmp(rsi);

    // The location is in edx here, and the instruction in eax.
    untranslated_ = getCurr();
    mov(eax, ir::no_id);
    L(leave_);
    mov(ptr[frame_ + offsetof(Frame, location)], edx);
    mov(ptr[frame_ + offsetof(Frame, steps)], steps_);
    mov(ptr[frame_ + offsetof(Frame, fuel)], fuel_);
    for (auto saved = kept.rbegin(); saved != kept.rend(); ++saved) pop(*saved);
    ret();

    entries_.assign(locations, untranslated_);
    align(sizeof(Word));
    L(mixer_);
    dq(PageCache::mixer);
  }

  std::uint32_t run(Frame& frame) override {
    if (entries_[frame.location] == untranslated_ &&
        !(is_worth_translating(frame.location) && translate(frame.location)))
      return code_.start_of(frame.location);
    if (frame.pause_at == nullptr) frame.pause_at = no_pauses_.data();
    return getCode<std::uint32_t (*)(Frame*, const void*)>()(&frame, entries_[frame.location]);
  }

  void learn_return(ir::LocationId call, Word address, ir::LocationId resume) override {
    returns()[call] = {address, resume};
  }

 private:
  struct Return {
    Word address = 0;
    ir::LocationId resume = ir::no_id;
  };

  /// For each location that calls. A program without calls needs none.
  Return* returns() {
    returns_.resize(entries_.size());
    return returns_.data();
  }

  /// Translating costs as much as many visits, and most of a huge program's locations get only one.
  bool is_worth_translating(ir::LocationId location) {
    return code_.options().edges_before_native_code == 0 || std::exchange(was_visited_[location], 1) != 0;
  }

  bool translate(ir::LocationId location) {
    first_ = code_.start_of(location);
    const std::span<const Instruction> instructions{code_.instructions() + first_, code_.end_of(location) - first_};
    if (getSize() + instructions.size() * most_bytes_per_instruction > buffer_size) return false;
    for (; known_constants_ < code_.constants().size(); ++known_constants_) {
      const Code::Constant& constant = code_.constants()[known_constants_];
      if (!constant.term) constants_[constant.destination] = constant.word;
    }
    plan_.emplace(code_, instructions, has_shadows_ ? hosts_.size() - 1 : hosts_.size());
    labels_ = std::vector<Labels>(instructions.size());
    align(16);
    entries_[location] = getCurr();
    has_changed_state_ = false;
    if (plan_->is_cold(0)) jmp(hand_back(), T_NEAR);
    for (at_ = 0; at_ < instructions.size(); ++at_) {
      if (plan_->is_cold(at_)) continue;
      L(labels_[at_].start);
      if (labels_[at_].is_jumped_to || at_ == 0) known_concrete_.clear();
      translate(instructions[at_]);
    }
    for (at_ = 0; at_ < instructions.size(); ++at_) {
      if (labels_[at_].is_handed_back) leave_at_instruction(location);
    }
    return true;
  }

  void leave_at_instruction(ir::LocationId location) {
    L(labels_[at_].hand_back);
    for (const NativePlan::Temporary& temporary : plan_->temporaries()) {
      if (temporary.written_at >= at_) break;
      if (!temporary.host || temporary.last_read_at < at_) continue;
      mov(slot(temporary.slot), hosts_[*temporary.host]);
      if (has_shadows_) mov(shadow(temporary.slot), 0);
    }
    mov(eax, first_ + at_);
    mov(edx, location);
    jmp(leave_, T_NEAR);
  }

  /// The concreteness check. Native code starts at the top of a location, so what it has computed needs none.
  void require_concrete(Register source) {
    if (!has_shadows_ || constant(source) || host_of(source) || !known_concrete_.insert(source).second) return;
    cmp(shadow(source), 0);
    jne(hand_back(), T_NEAR);
  }

  /// An instruction changes no operand and no state until it can no longer be handed back.
  void translate(const Instruction& instruction) {
    for (const Register source : sources_of(instruction)) require_concrete(source);
    const Reg64 result = instruction.opcode <= Opcode::load ? host_of(instruction.d).value_or(rax) : rax;
    switch (instruction.opcode) {
      case Opcode::move: return keep(instruction.d, in_register(instruction.a, result));
      case Opcode::load:
        mov(result, find_element(instruction, offsetof(PageCache::Entry, read_key)));
        return keep(instruction.d, result);
      case Opcode::store: {
        const Xbyak::Address element = find_element(instruction, offsetof(PageCache::Entry, write_key));
        mov(element, in_register(instruction.d, rcx));
        break;
      }
      case Opcode::branch_eq:
      case Opcode::branch_ult: return branch(instruction);
      case Opcode::add_cost:
        load(rcx, instruction.a);
        with_operand(instruction.b, [&](const Xbyak::Operand& factor) { imul(rcx, factor); });
        add(steps_, rcx);
        break;
      case Opcode::go:
        pay_for_edge(instruction.a, pause_at_ + instruction.b);
        enter(instruction.b);
        break;
      case Opcode::transfer: transfer(instruction); break;
      case Opcode::count:
        mov(rax, field(offsetof(Frame, coverage)));
        cmp(byte[rax + instruction.a], 0xFF);
        adc(byte[rax + instruction.a], 0);
        break;
      default: operate(instruction, result); return keep(instruction.d, result);
    }
    has_changed_state_ = falls_through(instruction.opcode);
  }

  void operate(const Instruction& instruction, const Reg64& result) {
    const auto op = static_cast<Op>(instruction.opcode);
    if (op >= Op::udiv && op <= Op::srem) return divide(op, instruction, result);
    if (op >= Op::shl && op <= Op::ashr) return shift(op, instruction, result);
    if (is_comparison(op)) return compare(op, instruction, result);
    load(result, instruction.a);
    const Register b = instruction.b;
    switch (op) {
      case Op::bit_and: return with_immediate_or_operand(b, [&](const auto& other) { and_(result, other); });
      case Op::concat: shl(result, instruction.width - instruction.operand_width); [[fallthrough]];
      case Op::bit_or: return with_immediate_or_operand(b, [&](const auto& other) { or_(result, other); });
      case Op::bit_xor: return with_immediate_or_operand(b, [&](const auto& other) { xor_(result, other); });
      case Op::add: with_immediate_or_operand(b, [&](const auto& other) { add(result, other); }); break;
      case Op::sub: with_immediate_or_operand(b, [&](const auto& other) { sub(result, other); }); break;
      case Op::mul: with_operand(b, [&](const Xbyak::Operand& other) { imul(result, other); }); break;
      case Op::bit_not: not_(result); break;
      case Op::slice:
        if (instruction.low_bit != 0) shr(result, instruction.low_bit);
        break;
      case Op::sext: extend_sign(result, instruction.operand_width); break;
      case Op::ite:
        test(result, result);
        load(result, b);
        return with_operand(instruction.c, [&](const Xbyak::Operand& other) { cmovz(result, other); });
      default: return;
    }
    cut(result, instruction.width);
  }

  /// The processor traps on a division by 0, and can on one by -1.
  void divide(Op op, const Instruction& instruction, const Reg64& result) {
    const bool is_signed = op == Op::sdiv || op == Op::srem;
    load(rcx, instruction.b);
    if (is_signed) extend_sign(rcx, instruction.width);
    lea(rdx, ptr[rcx + 1]);
    cmp(rdx, 1);
    jbe(hand_back(), T_NEAR);
    load(rax, instruction.a);
    if (is_signed) extend_sign(rax, instruction.width);
    is_signed ? cqo() : xor_(edx, edx);
    is_signed ? idiv(rcx) : div(rcx);
    mov(result, op == Op::udiv || op == Op::sdiv ? rax : rdx);
    if (is_signed) cut(result, instruction.width);
  }

  void shift(Op op, const Instruction& instruction, const Reg64& result) {
    const auto shift_by = [&](const auto& amount) {
      load(result, instruction.a);
      if (op == Op::ashr) extend_sign(result, instruction.width);
      op == Op::shl ? shl(result, amount) : op == Op::lshr ? shr(result, amount) : sar(result, amount);
      if (op != Op::lshr) cut(result, instruction.width);
    };
    if (const auto amount = constant(instruction.b); amount && *amount < instruction.width)
      return shift_by(static_cast<int>(*amount));
    load(rcx, instruction.b);
    cmp(rcx, instruction.width);
    jae(hand_back(), T_NEAR);
    shift_by(cl);
  }

  void compare(Op op, const Instruction& instruction, const Reg64& result) {
    if (op == Op::slt) {
      load(rax, instruction.a);
      load(rcx, instruction.b);
      for (const Reg64& side : {rax, rcx}) shl(side, static_cast<int>(ir::word_width - instruction.operand_width));
      cmp(rax, rcx);
    } else {
      compare_unsigned(instruction);
    }
    op == Op::eq ? sete(al) : op == Op::ult ? setb(al) : setl(al);
    movzx(result.cvt32(), al);
  }

  void compare_unsigned(const Instruction& instruction) {
    const Reg64 left = in_register(instruction.a, rax);
    with_immediate_or_operand(instruction.b, [&](const auto& right) { cmp(left, right); });
  }

  void branch(const Instruction& instruction) {
    compare_unsigned(instruction);
    const std::size_t if_true = instruction.d - first_;
    const std::size_t if_false = instruction.c - first_;
    const bool is_equality = instruction.opcode == Opcode::branch_eq;
    std::size_t next = at_ + 1;
    while (next < labels_.size() && plan_->is_cold(next)) ++next;
    if (if_true == next) return is_equality ? jne(jump_to(if_false), T_NEAR) : jae(jump_to(if_false), T_NEAR);
    is_equality ? je(jump_to(if_true), T_NEAR) : jb(jump_to(if_true), T_NEAR);
    if (if_false != next) jmp(jump_to(if_false), T_NEAR);
  }

  /// Hands back if the stepper would stop on arrival, so nothing may have changed before, and nothing may fail after.
  void pay_for_edge(std::uint32_t cost, const Xbyak::RegExp& pause_of_target) {
    lea(rcx, ptr[steps_ + cost]);
    cmp(rcx, field(offsetof(Frame, step_limit)));
    ja(hand_back(), T_NEAR);
    cmp(fuel_, 1);
    jbe(hand_back(), T_NEAR);
    cmp(byte[pause_of_target], 0);
    jne(hand_back(), T_NEAR);
    mov(steps_, rcx);
    dec(fuel_);
  }

  void enter(ir::LocationId target) {
    if (entries_[target] != untranslated_) return jmp(entries_[target], T_NEAR);
    mov(edx, target);
    enter_location_in_rdx();
  }

  void enter_location_in_rdx() {
    mov(rax, reinterpret_cast<std::uintptr_t>(entries_.data()));
    jmp(ptr[rax + rdx * sizeof(void*)]);
  }

  /// Takes a call with a known target, and a return to where the innermost call resumes.
  void transfer(const Instruction& instruction) {
    const auto& [from, edge] = code_.exit(instruction.c);
    const bool is_call = edge->transfer == ir::Transfer::call && !edge->computed_target;
    if (!is_call && (edge->transfer != ir::Transfer::return_from_call || !edge->computed_target))
      return jmp(hand_back(), T_NEAR);
    const Xbyak::Address top = field(offsetof(Frame, calls_top));
    mov(rax, top);
    cmp(rax, field(is_call ? offsetof(Frame, calls_end) : offsetof(Frame, calls_begin)));
    je(hand_back(), T_NEAR);
    if (is_call) {
      pay_for_edge(instruction.a, pause_at_ + edge->target);
      mov(dword[rax], from);
      add(top, sizeof(ir::LocationId));
      return enter(edge->target);
    }
    mov(ecx, dword[rax - sizeof(ir::LocationId)]);
    shl(rcx, std::countr_zero(sizeof(Return)));
    mov(rax, reinterpret_cast<std::uintptr_t>(returns()));
    mov(edx, dword[rax + rcx + offsetof(Return, resume)]);
    mov(rax, ptr[rax + rcx + offsetof(Return, address)]);
    with_operand(instruction.b, [&](const Xbyak::Operand& address) { cmp(rax, address); });
    jne(hand_back(), T_NEAR);
    cmp(edx, ir::no_id);
    je(hand_back(), T_NEAR);
    pay_for_edge(instruction.a, pause_at_ + rdx);
    sub(top, sizeof(ir::LocationId));
    enter_location_in_rdx();
  }

  /// As `PageCache::readable` or `writable`. The address is in terms of rax and rdx.
  Xbyak::Address find_element(const Instruction& access, std::size_t key_offset) {
    load(rax, access.a);
    if (constant(access.b) != Word{0}) {
      with_immediate_or_operand(access.b, [&](const auto& offset) { add(rax, offset); });
      cut(rax, access.width);
    }
    mov(rcx, rax);
    or_(rcx, PageCache::arrays);
    if (access.c != 0) sub(rcx, access.c);
    mov(rdx, ptr[rip + mixer_]);
    imul(rdx, rcx);
    shr(rdx, ir::word_width - PageCache::slot_bits);
    shl(edx, std::countr_zero(sizeof(PageCache::Entry)));
    cmp(rcx, ptr[cache_ + rdx + key_offset]);
    jne(hand_back(), T_NEAR);
    mov(rdx, ptr[cache_ + rdx + offsetof(PageCache::Entry, words)]);
    and_(eax, domains::Memory::page_size - 1);
    if (has_shadows_) require_concrete_element();
    return qword[rdx + rax * sizeof(Word)];
  }

  void require_concrete_element() {
    static_assert(
        sizeof(PageCache::Page) == sizeof(domains::Memory::TreeNode) + sizeof(PageCache::Page::words) + sizeof(void*),
        "the pointer to a page's shadows follows its words");
    Xbyak::Label is_concrete;
    mov(rcx, ptr[rdx + sizeof(PageCache::Page::words)]);
    test(rcx, rcx);
    jz(is_concrete);
    cmp(dword[rcx + rax * sizeof(ir::Term)], 0);
    jne(hand_back(), T_NEAR);
    L(is_concrete);
  }

  void cut(const Reg64& word, ir::Width width) {
    if (width <= 32) {
      and_(word.cvt32(), static_cast<std::uint32_t>(ir::all_ones(width)));
    } else if (width < ir::word_width) {
      shl(word, static_cast<int>(ir::word_width - width));
      shr(word, static_cast<int>(ir::word_width - width));
    }
  }

  void extend_sign(const Reg64& word, ir::Width width) {
    if (width == ir::word_width) return;
    shl(word, static_cast<int>(ir::word_width - width));
    sar(word, static_cast<int>(ir::word_width - width));
  }

  Xbyak::Address field(std::size_t offset) { return qword[frame_ + offset]; }
  Xbyak::Address slot(Register some) { return qword[words_ + std::size_t{some} * sizeof(Word)]; }
  Xbyak::Address shadow(Register some) { return dword[shadows_ + std::size_t{some} * sizeof(ir::Term)]; }

  [[nodiscard]] std::optional<Word> constant(Register some) const {
    const auto found = constants_.find(some);
    return found == constants_.end() ? std::nullopt : std::optional{found->second};
  }

  [[nodiscard]] std::optional<Reg64> host_of(Register some) const {
    const auto host = plan_->host_of(some);
    return host ? std::optional{hosts_[*host]} : std::nullopt;
  }

  void with_operand(Register source, const auto& emit) {
    const auto host = host_of(source);
    host ? emit(*host) : emit(slot(source));
  }

  void with_immediate_or_operand(Register source, const auto& emit) {
    const auto word = constant(source);
    word&& fits_immediate(*word) ? emit(static_cast<std::uint32_t>(*word)) : with_operand(source, emit);
  }

  /// Leaves the flags alone.
  void load(const Reg64& destination, Register source) {
    if (const auto word = constant(source)) return mov(destination, *word);
    if (host_of(source) != destination) with_operand(source, [&](const auto& operand) { mov(destination, operand); });
  }

  /// Where the value is, which is `spare` if it had to be loaded.
  Reg64 in_register(Register source, const Reg64& spare) {
    const Reg64 place = host_of(source).value_or(spare);
    load(place, source);
    return place;
  }

  void keep(Register destination, const Reg64& value) {
    if (const auto host = host_of(destination)) {
      if (*host != value) mov(*host, value);
      return;
    }
    mov(slot(destination), value);
    has_changed_state_ |= code_.is_variable(destination);
    if (has_shadows_ && known_concrete_.insert(destination).second) mov(shadow(destination), 0);
  }

  struct Labels {
    Xbyak::Label start, hand_back;
    bool is_jumped_to = false, is_handed_back = false;
  };

  /// Jumps only go forwards, so this is known in time.
  Xbyak::Label& jump_to(std::size_t target) {
    if (plan_->is_cold(target)) return hand_back();
    labels_[target].is_jumped_to = true;
    return labels_[target].start;
  }

  Xbyak::Label& hand_back() {
    Labels& labels = labels_[has_changed_state_ ? at_ : 0];
    labels.is_handed_back = true;
    return labels.hand_back;
  }

  const Reg64 words_ = rbx, cache_ = rbp, steps_ = r12, fuel_ = r13, pause_at_ = r14, frame_ = r15, shadows_ = rdi;
  /// For temporaries. The last one is free only if there are no shadows.
  const std::array<Reg64, 6> hosts_{rsi, r8, r9, r10, r11, shadows_};

  Code& code_;
  bool has_shadows_;
  std::vector<std::uint8_t> no_pauses_;
  std::vector<std::uint8_t> was_visited_;
  std::vector<const std::uint8_t*> entries_;  ///< For each location.
  std::vector<Return> returns_;
  const std::uint8_t* untranslated_ = nullptr;
  Xbyak::Label leave_, mixer_;
  tsl::robin_map<Register, Word> constants_;
  std::size_t known_constants_ = 0;

  // Of the location being translated.
  std::uint32_t first_ = 0;
  std::size_t at_ = 0;  ///< Counted from `first_`.
  std::optional<NativePlan> plan_;
  std::vector<Labels> labels_;
  bool has_changed_state_ = false;
  tsl::robin_set<Register> known_concrete_;
};

}  // namespace

std::unique_ptr<NativeCode> NativeCode::make(Code& code, std::size_t locations) {
  try {
    return std::make_unique<X86Code>(code, locations);
  } catch (const Xbyak::Error&) {
    return nullptr;
  }
}

}  // namespace brainscan::checkers

#else

std::unique_ptr<brainscan::checkers::NativeCode> brainscan::checkers::NativeCode::make(Code& /*code*/,
                                                                                       std::size_t /*locations*/) {
  return nullptr;
}

#endif
