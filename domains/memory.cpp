#include "domains/memory.hpp"

#include <algorithm>
#include <bit>

namespace brainscan::domains {
namespace {

using ir::Word;
using TreeNode = Memory::TreeNode;
using Page = Memory::Page;
using Link = boost::intrusive_ptr<TreeNode>;

constexpr unsigned branch_bits = 4;
constexpr std::size_t fan_out = std::size_t{1} << branch_bits;

struct Branch : TreeNode {
  std::array<Link, fan_out> children;

  [[nodiscard]] std::size_t slot(Word index) const { return (index >> (shift - branch_bits)) % fan_out; }
};

bool is_page(const TreeNode& node) { return node.shift == Memory::page_bits; }
const Branch& as_branch(const TreeNode& node) { return static_cast<const Branch&>(node); }
Word last(const TreeNode& node) { return node.first | ir::all_ones(node.shift); }
bool covers(const TreeNode& node, Word index) { return (index & ~ir::all_ones(node.shift)) == node.first; }

/// A branch's children are shared with the copy.
Link copy_of(const TreeNode& node) {
  const TreeNode header{0, node.shift, node.first};
  if (!is_page(node)) return new Branch{header, as_branch(node).children};
  const auto& page = static_cast<const Page&>(node);
  auto shadows = page.shadows ? std::make_unique<std::array<ir::Term, Memory::page_size>>(*page.shadows) : nullptr;
  return new Page{header, page.words, std::move(shadows)};
}

Link new_page(Word index, Value background) {
  auto* page = new Page;
  page->shift = Memory::page_bits;
  page->first = index - index % Memory::page_size;
  page->words.fill(background.word);
  if (background.shadow) {
    page->shadows = std::make_unique<std::array<ir::Term, Memory::page_size>>();
    page->shadows->fill(background.shadow);
  }
  return page;
}

/// The lowest branch that has room for `node` and for `index`, which lies outside it.
Link branch_above(Link node, Word index) {
  const auto differing = static_cast<unsigned>(std::bit_width(node->first ^ index)) - Memory::page_bits;
  const unsigned shift = Memory::page_bits + (differing + branch_bits - 1) / branch_bits * branch_bits;
  auto* branch = new Branch{{0, shift, index & ~ir::all_ones(shift)}, {}};
  const std::size_t slot = branch->slot(node->first);
  branch->children[slot] = std::move(node);
  return branch;
}

void visit_pages(const TreeNode* node, Word least, Word greatest, const std::function<void(const Page&)>& visit) {
  if (node == nullptr || last(*node) < least || node->first > greatest) return;
  if (is_page(*node)) return visit(static_cast<const Page&>(*node));
  for (const Link& child : as_branch(*node).children) visit_pages(child.get(), least, greatest, visit);
}

void collect_unshared(const TreeNode* a, const TreeNode* b, std::vector<Word>& firsts) {
  if (a == b) return;
  if (a == nullptr || (b != nullptr && b->shift > a->shift)) std::swap(a, b);
  if (b != nullptr && !is_page(*a) && covers(*a, b->first)) {
    const Branch& branch = as_branch(*a);
    for (std::size_t slot = 0; slot < fan_out; ++slot) {
      const TreeNode* other = branch.slot(b->first) == slot ? b : nullptr;
      if (b->shift == a->shift) other = as_branch(*b).children[slot].get();
      collect_unshared(branch.children[slot].get(), other, firsts);
    }
    return;
  }
  for (const TreeNode* node : {a, b})
    visit_pages(node, 0, ~Word{0}, [&](const Page& page) { firsts.push_back(page.first); });
}

void prune(Link& node, const std::function<bool(const Page&)>& is_unwanted, std::size_t& pages_left) {
  if (!node) return;
  const std::size_t before = pages_left;
  if (is_page(*node)) {
    pages_left += is_unwanted(static_cast<const Page&>(*node)) ? 0 : 1;
  } else {
    if (node->references > 1) node = copy_of(*node);
    for (Link& child : static_cast<Branch&>(*node).children) prune(child, is_unwanted, pages_left);
  }
  if (pages_left == before) node = nullptr;
}

Link deep_copy(const Link& node) {
  if (!node) return nullptr;
  if (is_page(*node)) return copy_of(*node);
  // Another thread may own the original, so its reference counts must not be touched, not even for a moment.
  auto* branch = new Branch{{0, node->shift, node->first}, {}};
  Link owner = branch;
  std::ranges::transform(as_branch(*node).children, branch->children.begin(), deep_copy);
  return owner;
}

}  // namespace

void TreeNode::destroy() {
  if (is_page(*this)) {
    delete static_cast<Page*>(this);
  } else {
    delete static_cast<Branch*>(this);
  }
}

const Page* Memory::find_page(Word index) const {
  const TreeNode* node = root_.get();
  while (node != nullptr && !is_page(*node)) node = as_branch(*node).children[as_branch(*node).slot(index)].get();
  return node != nullptr && covers(*node, index) ? static_cast<const Page*>(node) : nullptr;
}

Page& Memory::own_page(Word index) {
  for (Link* link = &root_;;) {
    if (!*link) {
      *link = new_page(index, background);
    } else if (!covers(**link, index)) {
      *link = branch_above(*link, index);
    } else if ((*link)->references > 1) {
      *link = copy_of(**link);
    }
    if (is_page(**link)) return static_cast<Page&>(**link);
    auto& branch = static_cast<Branch&>(**link);
    link = &branch.children[branch.slot(index)];
  }
}

void Memory::for_each_page(Word least, Word greatest, const std::function<void(const Page&)>& visit) const {
  visit_pages(root_.get(), least, greatest, visit);
}

std::vector<Word> Memory::pages_not_shared_with(const Memory& other) const {
  std::vector<Word> firsts;
  collect_unshared(root_.get(), other.root_.get(), firsts);
  std::ranges::sort(firsts);
  firsts.erase(std::unique(firsts.begin(), firsts.end()), firsts.end());
  return firsts;
}

void Memory::for_each_difference(const Memory& other, const std::function<void(Word, Value)>& visit) const {
  const Word last_offset = std::min(page_size - 1, ir::all_ones(sort.index_width));
  for (const Word first : pages_not_shared_with(other)) {
    const Page* own_page = find_page(first);
    const Page* other_page = other.find_page(first);
    for (Word offset = 0; offset <= last_offset; ++offset) {
      const Value own = own_page != nullptr ? own_page->at(offset) : background;
      if (own != (other_page != nullptr ? other_page->at(offset) : other.background)) visit(first + offset, own);
    }
  }
}

bool Memory::has_contents_of(const Memory& other) const {
  bool is_equal = background == other.background && base == other.base;
  if (is_equal) for_each_difference(other, [&](Word, Value) { is_equal = false; });
  return is_equal;
}

std::size_t Memory::drop_pages_if(const std::function<bool(const Page&)>& is_unwanted) {
  std::size_t pages_left = 0;
  prune(root_, is_unwanted, pages_left);
  return pages_left;
}

Memory Memory::clone() const {
  Memory copy{sort, background};
  copy.base = base;
  copy.root_ = deep_copy(root_);
  return copy;
}

}  // namespace brainscan::domains
