#ifndef BENCH_CORPUS_H
#define BENCH_CORPUS_H

/* Where bench_load() looks: for "PART/corpus/NAME", then for "NAME" alone. A file that is not
 * there, or any file if this is NULL, comes from the built-in sample. */
extern const char *bench_folder;

#endif
