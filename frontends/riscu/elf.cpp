#include "frontends/riscu/elf.hpp"

#include <fmt/format.h>
#include <gelf.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "frontends/front_end.hpp"

namespace brainscan::frontends::riscu {
namespace {

constexpr std::size_t most_segments = 64;
constexpr std::size_t longest_symbol = 256;

[[noreturn]] void refuse(const std::string& cause) { throw SourceError({}, cause); }

[[noreturn]] void refuse_damaged(std::string_view part) {
  refuse(fmt::format("the ELF file is truncated or damaged: cannot read its {}", part));
}

std::string machine_name(unsigned machine) {
  switch (machine) {
    case EM_X86_64: return "x86-64";
    case EM_386: return "x86";
    case EM_AARCH64: return "AArch64";
    case EM_ARM: return "Arm";
    default: return fmt::format("machine {}", machine);
  }
}

void check_header(const GElf_Ehdr& header) {
  if (header.e_machine != EM_RISCV) {
    refuse(fmt::format("the ELF file is for {}, not for RISC-V", machine_name(header.e_machine)));
  }
  if (header.e_ident[EI_DATA] != ELFDATA2LSB) refuse("the ELF file is big-endian");
  if (header.e_type == ET_REL) refuse("the ELF file is an object file; link it into an executable");
  if (header.e_type != ET_EXEC) refuse("the ELF file is no executable at a fixed address; link it with -static");
}

class Loader {
 public:
  explicit Loader(std::string bytes) : file_(std::move(bytes)) {
    [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
    elf_.reset(elf_memory(file_.data(), file_.size()));
    if (!elf_ || gelf_getehdr(elf_.get(), &header_) == nullptr) refuse_damaged("header");
    check_header(header_);
  }

  Image load() && {
    read_sections();
    for (int index = 0; index < header_.e_phnum; ++index) read_program_header(index);
    std::ranges::sort(image_.segments, {}, &Segment::begin);
    const auto overlap = [](const Segment& low, const Segment& high) { return low.end > high.begin; };
    if (const auto low = std::ranges::adjacent_find(image_.segments, overlap); low != image_.segments.end()) {
      refuse(fmt::format("the ELF file's segments overlap at {:#x}", std::next(low)->begin));
    }
    if (header_.e_entry >= address_space_size) refuse("the ELF file's entry lies beyond 4 GiB");
    image_.entry = header_.e_entry;
    image_.width = header_.e_ident[EI_CLASS] == ELFCLASS32 ? 32 : 64;
    image_.has_compressed_code = (header_.e_flags & EF_RISCV_RVC) != 0;
    image_.is_selfies = header_.e_shnum == 0 && header_.e_entry % page_size == 0;
    return std::move(image_);
  }

 private:
  void read_sections() {
    // libelf takes a table that lies past the end of the file for no table at all.
    std::size_t count = 0;
    if (elf_getshdrnum(elf_.get(), &count) != 0 || count < header_.e_shnum) refuse_damaged("section headers");
    bool has_symbols = false;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
      GElf_Shdr header;
      if (gelf_getshdr(section, &header) == nullptr) refuse_damaged("section headers");
      if ((header.sh_flags & SHF_ALLOC) != 0 && header.sh_size != 0) sections_.push_back(header);
      if (header.sh_type == SHT_SYMTAB && !std::exchange(has_symbols, true)) read_symbols(section, header.sh_link);
    }
    std::ranges::sort(sections_, {}, &GElf_Shdr::sh_addr);
  }

  void read_symbols(Elf_Scn* section, std::size_t names_section) {
    Elf_Data* const table = elf_getdata(section, nullptr);
    // elf_strptr would do, but it brings in the libraries for compressed sections, and they slow every start.
    const Elf_Data* const strings = elf_getdata(elf_getscn(elf_.get(), names_section), nullptr);
    if (table == nullptr || strings == nullptr || strings->d_buf == nullptr) refuse_damaged("symbols");
    const std::string_view names(static_cast<const char*>(strings->d_buf), strings->d_size);
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(table, index, &symbol) != nullptr; ++index) {
      if (symbol.st_name >= names.size()) refuse_damaged("symbols");
      const unsigned type = GELF_ST_TYPE(symbol.st_info);
      const bool is_label = type == STT_NOTYPE && symbol.st_shndx != SHN_UNDEF && symbol.st_shndx != SHN_ABS;
      if ((type != STT_FUNC && !is_label) || symbol.st_value >= address_space_size) continue;
      std::string_view name = names.substr(symbol.st_name, longest_symbol);
      name = name.substr(0, name.find('\0'));
      // These are the assembler's own: where code and data begin, and local labels.
      if (name.empty() || name.starts_with('$') || name.starts_with(".L")) continue;
      image_.symbols.push_back({static_cast<std::uint32_t>(symbol.st_value), std::string(name), type == STT_FUNC});
    }
  }

  void read_program_header(int index) {
    GElf_Phdr header;
    if (gelf_getphdr(elf_.get(), index, &header) == nullptr) refuse_damaged("program headers");
    if (header.p_type == PT_INTERP) refuse("the ELF file is linked dynamically; link it with -static");
    if (header.p_type != PT_LOAD || header.p_memsz == 0) return;
    if (header.p_filesz > header.p_memsz || header.p_filesz > file_.size() ||
        (header.p_filesz != 0 && header.p_offset > file_.size() - header.p_filesz)) {
      refuse_damaged(fmt::format("segment at {:#x}", header.p_vaddr));
    }
    if (header.p_vaddr >= address_space_size || header.p_memsz > address_space_size - header.p_vaddr) {
      refuse(fmt::format("the ELF file's segment at {:#x} reaches beyond 4 GiB", header.p_vaddr));
    }
    if (++loads_ > most_segments) refuse_scattered();
    for (Segment& part : parts_of(header)) {
      const ir::Word skipped = part.begin - header.p_vaddr;
      if (skipped < header.p_filesz) {
        part.bytes =
            file_.substr(header.p_offset + skipped, std::min(header.p_filesz - skipped, part.end - part.begin));
      }
      add(std::move(part));
    }
  }

  /// Linkers put the file's headers and read-only data into the executable segment, and only sections tell them apart.
  [[nodiscard]] std::vector<Segment> parts_of(const GElf_Phdr& header) const {
    const ir::Word end = header.p_vaddr + header.p_memsz;
    const Segment::Use not_code = (header.p_flags & PF_W) != 0 ? Segment::Use::data : Segment::Use::constants;
    if ((header.p_flags & PF_X) == 0) return {{not_code, header.p_vaddr, end}};
    std::vector<Segment> parts;
    for (const GElf_Shdr& section : sections_) {
      if (section.sh_addr < header.p_vaddr || section.sh_addr >= end) continue;
      const Segment::Use use = (section.sh_flags & SHF_EXECINSTR) != 0 ? Segment::Use::code : not_code;
      if (parts.empty() || parts.back().use != use) parts.push_back({use, section.sh_addr});
      parts.back().end = std::max(parts.back().end, section.sh_addr + std::min(section.sh_size, end - section.sh_addr));
    }
    if (parts.empty()) parts.push_back({Segment::Use::code, header.p_vaddr, end});
    return parts;
  }

  void add(Segment segment) {
    if (image_.segments.size() == most_segments) refuse_scattered();
    if (segment.use == Segment::Use::code) {
      code_bytes_ += segment.end - segment.begin;
    } else {
      data_bytes_ += segment.bytes.size();
    }
    if (code_bytes_ > most_code_bytes || data_bytes_ > most_data_bytes) refuse(too_large_message());
    image_.segments.push_back(std::move(segment));
  }

  [[noreturn]] static void refuse_scattered() {
    refuse(fmt::format("the ELF file has more than {} stretches of code and data", most_segments));
  }

  std::string file_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_{nullptr, elf_end};
  GElf_Ehdr header_{};
  std::vector<GElf_Shdr> sections_;  ///< Those that take memory, ascending.
  std::size_t loads_ = 0, code_bytes_ = 0, data_bytes_ = 0;
  Image image_;
};

}  // namespace

Image load_elf(std::string bytes) { return Loader(std::move(bytes)).load(); }

}  // namespace brainscan::frontends::riscu
