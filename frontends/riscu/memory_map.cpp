#include "frontends/riscu/memory_map.hpp"

#include <algorithm>

namespace brainscan::frontends::riscu {
namespace {

using ir::Word;

void extend(std::vector<Range>& ranges, const Segment& segment) {
  if (ranges.empty() || ranges.back().end != segment.begin) ranges.push_back({segment.begin});
  ranges.back().end = segment.end;
}

std::vector<Range> segments_of_rars(ir::Width width) {
  constexpr Word devices = 0xFFFF0000, device_bytes = 0xFFFC;
  const Word first_device = static_cast<Word>(ir::as_signed(devices, 32)) & ir::all_ones(width);
  return {rars_data, {0x7FC00000, 0x80000000}, {first_device, first_device + device_bytes}};
}

}  // namespace

MemoryMap::MemoryMap(const Image& image)
    : platform(image.platform), word_width(platform->is_simulator() ? 32 : image.width) {
  for (const Segment& segment : image.segments) {
    const bool is_code = segment.use == Segment::Use::code;
    if (is_code) extend(code, segment);
    if (!is_code || !image.is_selfies) extend(readable, segment);
    if (segment.use == Segment::Use::data) extend(writable, segment);
  }
  const Word end = image.segments.back().end;
  if (platform->is_rars()) {
    heap_start = platform->heap_start;
    readable = writable = segments_of_rars(image.width);
  } else if (platform->is_venus()) {
    heap_start = std::max(platform->heap_start, end);
    readable = {{0, heap_start}};
    writable = {{*image.finish, heap_start}};
  } else {
    heap_start = round_up(end, page_size);
  }
}

Word MemoryMap::alignment_of(Word size) const {
  return platform->is_venus() ? 1 : std::min<Word>(size, word_width / 8);
}

}  // namespace brainscan::frontends::riscu
