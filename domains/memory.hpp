#pragma once

#include <array>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <functional>
#include <memory>

#include "domains/value.hpp"

namespace brainscan::domains {

/// An array's contents: copy-on-write pages of words, with a page of shadows only where one was stored. Copying takes
/// constant time. Copies share their pages without locks, so another thread needs a `clone`.
class Memory {
 public:
  static constexpr unsigned page_bits = 6;
  static constexpr ir::Word page_size = ir::Word{1} << page_bits;
  /// The shadow of an element whose value the domain must work out from `base`.
  static constexpr ir::Term unresolved{~std::uint32_t{0}};

  /// The pages hang in a radix tree that skips the levels at which nothing branches.
  struct TreeNode {
    std::uint32_t references = 0;
    std::uint32_t shift = 0;  ///< All indexes below this node agree above their lowest `shift` bits.
    ir::Word first = 0;       ///< Those upper bits, and zeros.

    void destroy();
    friend void intrusive_ptr_add_ref(TreeNode* node) { ++node->references; }
    friend void intrusive_ptr_release(TreeNode* node) {
      if (--node->references == 0) node->destroy();
    }
  };

  struct Page : TreeNode {
    std::array<ir::Word, page_size> words;
    std::unique_ptr<std::array<ir::Term, page_size>> shadows;

    [[nodiscard]] Value at(ir::Word index) const {
      return {words[index % page_size], shadows ? (*shadows)[index % page_size] : ir::Term{}};
    }
    void set(ir::Word index, Value value) {
      words[index % page_size] = value.word;
      if (value.shadow && !shadows) shadows = std::make_unique<std::array<ir::Term, page_size>>();
      if (shadows) (*shadows)[index % page_size] = value.shadow;
    }
  };

  Memory() = default;
  Memory(ir::Sort array_sort, Value everywhere) : sort(array_sort), background(everywhere) {}

  ir::Sort sort;
  /// The value of each element that is on no page. A new page starts with it.
  Value background;
  /// What `unresolved` elements mean. That is up to the domain; the symbolic one keeps an array term here.
  ir::Term base;

  [[nodiscard]] Value load(ir::Word index) const {
    const Page* page = find_page(index);
    return page != nullptr ? page->at(index) : background;
  }
  void store(ir::Word index, Value value) { own_page(index).set(index, value); }

  /// The page that holds `index`, or null.
  [[nodiscard]] const Page* find_page(ir::Word index) const;
  /// The page that holds `index`, made if need be, and shared with no other memory.
  Page& own_page(ir::Word index);

  [[nodiscard]] bool has_pages() const { return root_ != nullptr; }
  /// Visits, in ascending order, each page with an index from `least` to `greatest`. The visitor must not store here.
  void for_each_page(ir::Word least, ir::Word greatest, const std::function<void(const Page&)>& visit) const;
  /// The first index of each page that either memory has and that the two do not share, ascending. The time taken
  /// depends on the number of those, not on the size of the memories.
  [[nodiscard]] std::vector<ir::Word> pages_not_shared_with(const Memory& other) const;

  /// Visits, in ascending order, each element on a page of either memory that is not the same in `other`.
  void for_each_difference(const Memory& other, const std::function<void(ir::Word index, Value own)>& visit) const;
  [[nodiscard]] bool has_contents_of(const Memory& other) const;

  /// Gives how many pages are left.
  std::size_t drop_pages_if(const std::function<bool(const Page&)>& is_unwanted);

  /// A copy that shares nothing.
  [[nodiscard]] Memory clone() const;

 private:
  boost::intrusive_ptr<TreeNode> root_;
};

}  // namespace brainscan::domains
