brainscan_library(frontends PUBLIC brainscan::ir PRIVATE fmt::fmt-header-only ${LIBELF})
