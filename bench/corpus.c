#include "corpus.h"

#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *bench_folder;

static FILE *open_in(const char *folder, const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return fopen(path, "rb");
}

static FILE *open_corpus(const char *file)
{
    const char *const name = strrchr(file, '/') + 1;
    FILE *stream = bench_folder ? open_in(bench_folder, file) : NULL;
    if (!stream && bench_folder && !(stream = open_in(bench_folder, name)))
        fprintf(stderr, "%s has no %s: using the built-in sample\n", bench_folder, name);
    return stream ? stream : open_in(SAMPLE_DIR, name);
}

bench_corpus bench_load(const char *file)
{
    FILE *const stream = open_corpus(file);
    char *text = NULL;
    size_t capacity = 0;
    const ssize_t len = stream ? getdelim(&text, &capacity, '\0', stream) : -1;
    char *const lines = len > 0 ? strdup(text) : NULL;
    ew_str *const records = lines ? calloc((size_t)len, sizeof *records) : NULL;
    if (!records) {
        fprintf(stderr, "cannot read %s\n", file);
        exit(EXIT_FAILURE);
    }
    fclose(stream);
    size_t count = 0;
    char *line = lines;
    do {
        const size_t end = strcspn(line, "\r\n");
        const size_t next = end + strspn(line + end, "\r\n");
        line[end] = '\0';
        records[count++] = (ew_str){line, end};
        line += next;
    } while (*line);
    return (bench_corpus){{text, (size_t)len}, records, count};
}
