#include "frontends/cstar/cstar.hpp"

#include "frontends/cstar/lowering/lower.hpp"
#include "frontends/cstar/syntax/parser.hpp"

namespace brainscan::frontends::cstar {

constinit const FrontEnd front_end{
    .name = "cstar",
    .recognises =
        [](const ir::SourceFile& file) {
          return has_extension(file, {".c", ".cstar", ".h"});
        },
    .translate = [](const Source& source, ir::Origin& origin) { return lower(parse(source), source, origin); },
    .joins_files = true,
};

}  // namespace brainscan::frontends::cstar
