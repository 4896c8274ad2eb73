/* The kernels of this folder, for vectors of 32 bytes. */
#define EW_WIDE_VECTORS
#include "mime/words/kernels.inc"
