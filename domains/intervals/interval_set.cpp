#include "domains/intervals/interval_set.hpp"

#include <algorithm>
#include <boost/icl/closed_interval.hpp>
#include <boost/icl/interval_set.hpp>
#include <numeric>

namespace brainscan::domains {
namespace {

using ir::Width;
using ir::Word;
using Range = IntervalSet::Range;
using Ranges = IntervalSet::Ranges;

// Closed intervals, because a right-open one cannot hold the greatest word.
using IclInterval = boost::icl::closed_interval<Word>;
using IclSet = boost::icl::interval_set<Word, std::less, IclInterval>;

/// A progression with fewer members is listed word by word when a union would otherwise lose its stride.
constexpr Word few_words = 32;

IclSet to_icl(const Ranges& ranges) {
  IclSet set;
  for (const Range& range : ranges) set.add(IclInterval(range.least, range.greatest));
  return set;
}

Ranges from_icl(const IclSet& set) {
  Ranges ranges;
  for (const IclInterval& interval : set) ranges.push_back({interval.lower(), interval.upper()});
  return ranges;
}

bool ascend(const Ranges& ranges) {
  return std::adjacent_find(ranges.begin(), ranges.end(),
                            [](const Range& a, const Range& b) { return a.greatest >= b.least; }) == ranges.end();
}

Word distance(Word a, Word b) { return a < b ? b - a : a - b; }

/// How far above `word` the next word lies that is a multiple of `stride` from `member`.
Word rise_to(Word word, Word stride, Word member) {
  const Word rest = distance(word, member) % stride;
  return word <= member || rest == 0 ? rest : stride - rest;
}

Ranges overlap(const Ranges& ranges, Range bounds) {
  Ranges inside;
  for (const Range& range : ranges) {
    const Range part{std::max(range.least, bounds.least), std::min(range.greatest, bounds.greatest)};
    if (part.least <= part.greatest) inside.push_back(part);
  }
  return inside;
}

Ranges overlap(const Ranges& a, const Ranges& b) {
  if (a.size() == 1) return overlap(b, a.front());
  if (b.size() == 1) return overlap(a, b.front());
  return from_icl(to_icl(a) & to_icl(b));
}

void fill_narrowest_holes(Ranges& ranges, std::size_t count) {
  std::vector<std::pair<Word, std::size_t>> holes;
  for (std::size_t i = 1; i < ranges.size(); ++i) holes.emplace_back(ranges[i].least - ranges[i - 1].greatest, i);
  std::ranges::sort(holes);
  std::vector<bool> is_filled(ranges.size());
  for (std::size_t i = 0; i < ranges.size() - count; ++i) is_filled[holes[i].second] = true;
  Ranges kept;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    if (!is_filled[i]) kept.push_back(ranges[i]);
    kept.back().greatest = ranges[i].greatest;
  }
  ranges = std::move(kept);
}

}  // namespace

IntervalSet::IntervalSet(const Ranges& ranges, Word stride, Word member, Width width) : width_(width) {
  for (Range range : ranges) {
    if (stride > 1) {
      const Word rise = rise_to(range.least, stride, member);
      if (rise > range.greatest - range.least) continue;
      range.least += rise;
      range.greatest -= (range.greatest - range.least) % stride;
    }
    ranges_.push_back(range);
    if (stride_ != 1) stride_ = range.least == range.greatest ? std::gcd(stride_, range.least - least()) : stride;
  }
  if (ranges_.size() < 2) return;
  std::size_t last = 0;
  for (std::size_t i = 1; i < ranges_.size(); ++i) {
    if (ranges_[i].least - ranges_[last].greatest != stride_) ranges_[++last].least = ranges_[i].least;
    ranges_[last].greatest = ranges_[i].greatest;
  }
  ranges_.resize(last + 1);
  if (ranges_.size() > most_ranges) fill_narrowest_holes(ranges_, most_ranges);
}

IntervalSet IntervalSet::none(Width width) {
  IntervalSet set;
  set.width_ = width;
  return set;
}

IntervalSet IntervalSet::between(Word least, Word greatest, Width width) {
  IntervalSet set = none(width);
  if (least <= greatest) set.ranges_.push_back({least, greatest});
  set.stride_ = least < greatest ? 1 : 0;
  return set;
}

IntervalSet IntervalSet::of(const Progressions& parts, Width width) {
  if (parts.empty()) return none(width);
  const auto is_single = [](const Progression& part) {
    return part.stride == 0 || part.last - part.first < part.stride;
  };
  Word stride = 0;
  for (const Progression& part : parts) {
    if (!is_single(part)) stride = std::gcd(stride, part.stride);
    if (stride == 1) break;
    stride = std::gcd(stride, distance(part.first, parts.front().first));
  }
  Ranges ranges;
  for (const Progression& part : parts) {
    const Word steps = is_single(part) ? 0 : (part.last - part.first) / part.stride;
    if (part.stride == stride || steps >= few_words) {
      ranges.push_back({part.first, part.first + steps * part.stride});
      continue;
    }
    for (Word i = 0; i <= steps; ++i) ranges.push_back({part.first + i * part.stride, part.first + i * part.stride});
  }
  if (!ascend(ranges)) ranges = from_icl(to_icl(ranges));
  return {ranges, std::max<Word>(stride, 1), parts.front().first, width};
}

IntervalSet IntervalSet::of_words(std::vector<Word> words, Width width) {
  std::ranges::sort(words);
  Ranges ranges;
  for (const Word word : words) {
    if (ranges.empty() || word - ranges.back().greatest > 1) ranges.push_back({word, word});
    ranges.back().greatest = word;
  }
  return {ranges, 1, 0, width};
}

IntervalSet::Progressions IntervalSet::progressions() const {
  Progressions parts;
  for (const Range& range : ranges_) {
    parts.push_back({range.least, range.greatest, range.least == range.greatest ? 0 : stride_});
  }
  return parts;
}

bool IntervalSet::is_any() const { return stride_ == 1 && ranges_.front() == Range{0, ir::all_ones(width_)}; }

Word IntervalSet::size() const {
  if (stride_ == 0) return ranges_.size();
  Word size = 0;
  for (const Range& range : ranges_) size += (range.greatest - range.least) / stride_ + 1;
  return size == 0 ? ~Word{0} : size;
}

std::vector<Word> IntervalSet::words() const {
  std::vector<Word> words;
  words.reserve(size());
  for (const Range& range : ranges_) {
    for (Word word = range.least; word != range.greatest; word += stride_) words.push_back(word);
    words.push_back(range.greatest);
  }
  return words;
}

const Range* IntervalSet::first_range_reaching(Word word) const {
  const auto found =
      std::partition_point(ranges_.begin(), ranges_.end(), [&](const Range& range) { return range.greatest < word; });
  return found == ranges_.end() ? nullptr : &*found;
}

bool IntervalSet::contains(Word word) const {
  const Range* range = first_range_reaching(word);
  return range != nullptr && range->least <= word && (stride_ <= 1 || (word - range->least) % stride_ == 0);
}

bool IntervalSet::covers(const IntervalSet& other) const {
  if (other.is_empty()) return true;
  if (!contains(other.least())) return false;
  if (other.stride_ == 0) return true;
  if (stride_ == 0 || other.stride_ % stride_ != 0) return false;
  for (const Range& range : other.ranges_) {
    // A wider stride may step over holes, so follow the range from one of ours to the next.
    for (Word word = range.least;;) {
      const Range* holder = first_range_reaching(word);
      if (holder == nullptr || holder->least > word) return false;
      if (holder->greatest >= range.greatest) break;
      word = holder->greatest + 1 + rise_to(holder->greatest + 1, other.stride_, range.least);
    }
  }
  return true;
}

IntervalSet IntervalSet::clamped(Word least, Word greatest) const {
  if (is_empty() || (least <= this->least() && this->greatest() <= greatest)) return *this;
  return {overlap(ranges_, Range{least, greatest}), stride_, this->least(), width_};
}

IntervalSet IntervalSet::without(Word word) const {
  if (!contains(word)) return *this;
  Ranges rest;
  for (const Range& range : ranges_) {
    if (range.least < word) rest.push_back({range.least, std::min(range.greatest, word - 1)});
    if (range.greatest > word) rest.push_back({std::max(range.least, word + 1), range.greatest});
  }
  return {rest, stride_, word, width_};
}

IntervalSet IntervalSet::coarsened(std::size_t count) const {
  IntervalSet set = *this;
  if (ranges_.size() > count) fill_narrowest_holes(set.ranges_, count);
  return set;
}

IntervalSet join(const IntervalSet& a, const IntervalSet& b) {
  if (b.covers(a)) return b;
  if (a.covers(b)) return a;
  const bool is_ascending = a.least() < b.least();
  IntervalSet::Progressions parts = (is_ascending ? a : b).progressions();
  for (const auto& part : (is_ascending ? b : a).progressions()) parts.push_back(part);
  return IntervalSet::of(parts, a.width());
}

IntervalSet meet(const IntervalSet& a, const IntervalSet& b) {
  if (b.covers(a)) return a;
  if (a.covers(b)) return b;
  if (a.stride_ == 0 || b.stride_ == 0) return IntervalSet::none(a.width_);
  const auto& [fine, coarse] = a.stride_ < b.stride_ ? std::tie(a, b) : std::tie(b, a);
  const Word common = std::gcd(a.stride_, b.stride_);
  if (distance(a.least(), b.least()) % common != 0) return IntervalSet::none(a.width_);
  IntervalSet both(overlap(a.ranges_, b.ranges_), coarse.stride_, coarse.least(), a.width_);
  const Word factor = fine.stride_ / common;
  if (factor == 1 || both.is_empty()) return both;
  // Neither stride divides the other, so one in `factor` members of the coarse progression is on the fine one.
  constexpr Word longest_search = 256;
  if (both.size() <= longest_search) {
    std::vector<Word> words = both.words();
    std::erase_if(words, [&, &other = fine](Word word) { return !other.contains(word); });
    return IntervalSet::of_words(std::move(words), a.width_);
  }
  if (factor > longest_search) return both;
  Word member = both.least();
  while (distance(member, fine.least()) % fine.stride_ != 0) member += coarse.stride_;
  return {overlap(a.ranges_, b.ranges_), coarse.stride_ * factor, member, a.width_};
}

IntervalSet widen(const IntervalSet& old, const IntervalSet& next, std::span<const Word> thresholds) {
  IntervalSet joined = join(old, next);
  if (old.is_empty() || joined == old) return joined;
  Ranges ranges;
  for (const Range& range : joined.ranges_) {
    Range wider{0, ir::all_ones(old.width_)};
    const auto stop_at = [&](Word stop) {
      if (stop <= range.least) wider.least = std::max(wider.least, stop);
      if (stop >= range.greatest) wider.greatest = std::min(wider.greatest, stop);
    };
    for (const Word threshold : thresholds) stop_at(threshold);
    for (const Range& known : old.ranges_) {
      stop_at(known.least);
      stop_at(known.greatest);
    }
    if (old.contains(range.least)) wider.least = range.least;
    if (old.contains(range.greatest)) wider.greatest = range.greatest;
    ranges.push_back(wider);
  }
  if (!ascend(ranges)) ranges = from_icl(to_icl(ranges));
  return {ranges, joined.stride_, joined.least(), old.width_};
}

}  // namespace brainscan::domains
