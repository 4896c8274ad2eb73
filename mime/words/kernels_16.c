/* The kernels of this folder, for vectors of 16 bytes. */
#include "mime/words/kernels.inc"
