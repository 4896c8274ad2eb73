/* Most of the time that a maildir takes is spent in opening and reading its files. They are loaded
 * in batches, which lie in a ring. A second thread loads batch after batch, and the main thread
 * loads one too whenever the batch that it needs is not ready. Only the main thread prints. */
#include "cli/mail/preload.h"

#include "cli/io/output.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    BATCH = 32, /* files */
    RING = 8,   /* batches */
    FIRST_READ = 4096,
    MOST_READ = 32 * 1024 /* a longer header is left to the ordinary way */
};

typedef struct batch {
    ew_str headers[BATCH];
    bool is_ready;
    /* The headers are packed, so most of this is never touched. */
    char bytes[BATCH * MOST_READ / 2];
} batch;

struct cli_preloader {
    int folder;
    const cli_listing *listing;
    cli_file_origin origin;
    size_t next; /* the entry that the main thread will ask for */
    bool has_thread;
    pthread_t thread;

    pthread_mutex_t lock; /* guards what follows, and each batch's `is_ready` */
    pthread_cond_t changed;
    size_t claimed;  /* batches that are being loaded, or have been */
    size_t released; /* batches that the main thread has done with */
    batch ring[RING];
};

/* Most headers end within the first page, and copying more of a file than that costs time. */
static ew_str load_header(const cli_preloader *p, const cli_entry *entry, char to[MOST_READ])
{
    const int fd =
        entry->kind == CLI_ENTRY_FILE ? openat(p->folder, entry->path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return (ew_str){0};
    ew_str header = {0};
    for (size_t len = 0, wanted = FIRST_READ; !header.data && wanted <= MOST_READ; wanted *= 2) {
        const ssize_t got = read(fd, to + len, wanted - len);
        if (got <= 0)
            break;
        len += (size_t)got;
        header = cli_plain_header((ew_str){to, len}, p->origin);
    }
    close(fd);
    return header;
}

static void load_batch(cli_preloader *p, size_t number)
{
    batch *const b = &p->ring[number % RING];
    size_t used = 0;
    for (size_t i = 0; i < BATCH && number * BATCH + i < p->listing->count; i++) {
        const cli_entry *const entry = &p->listing->entries[number * BATCH + i];
        const bool has_room = sizeof b->bytes - used >= MOST_READ;
        b->headers[i] = has_room ? load_header(p, entry, b->bytes + used) : (ew_str){0};
        used += b->headers[i].len;
    }
}

static bool is_all_claimed(const cli_preloader *p)
{
    return p->claimed * BATCH >= p->listing->count;
}

/* Loads the next batch if the ring has room for it, and otherwise waits for the other thread. The
 * lock is held before and after. */
static void load_or_wait(cli_preloader *p)
{
    if (is_all_claimed(p) || p->claimed - p->released == RING) {
        pthread_cond_wait(&p->changed, &p->lock);
        return;
    }
    const size_t number = p->claimed++;
    pthread_mutex_unlock(&p->lock);
    load_batch(p, number);
    pthread_mutex_lock(&p->lock);
    p->ring[number % RING].is_ready = true;
    pthread_cond_broadcast(&p->changed);
}

static void *load_all(void *preloader)
{
    cli_preloader *const p = preloader;
    pthread_mutex_lock(&p->lock);
    while (!is_all_claimed(p))
        load_or_wait(p);
    pthread_mutex_unlock(&p->lock);
    return NULL;
}

cli_preloader *cli_start_preloading(int folder, const cli_listing *listing, cli_file_origin origin)
{
    cli_preloader *const p = cli_realloc(NULL, sizeof *p);
    p->folder = folder;
    p->listing = listing;
    p->origin = origin;
    p->next = p->claimed = p->released = 0;
    for (size_t i = 0; i < RING; i++)
        p->ring[i].is_ready = false;
    pthread_mutex_init(&p->lock, NULL);
    pthread_cond_init(&p->changed, NULL);
    /* Without the second thread, the main one loads every batch. */
    p->has_thread = listing->count > BATCH && pthread_create(&p->thread, NULL, load_all, p) == 0;
    return p;
}

static void move_to_batch(cli_preloader *p, size_t number)
{
    pthread_mutex_lock(&p->lock);
    if (number > 0)
        p->ring[(number - 1) % RING].is_ready = false;
    p->released = number;
    pthread_cond_broadcast(&p->changed);
    while (!p->ring[number % RING].is_ready)
        load_or_wait(p);
    pthread_mutex_unlock(&p->lock);
}

ew_str cli_next_preloaded(cli_preloader *preloader)
{
    const size_t index = preloader->next++;
    if (index % BATCH == 0)
        move_to_batch(preloader, index / BATCH);
    return preloader->ring[index / BATCH % RING].headers[index % BATCH];
}

void cli_stop_preloading(cli_preloader *preloader)
{
    if (preloader->has_thread)
        pthread_join(preloader->thread, NULL);
    pthread_cond_destroy(&preloader->changed);
    pthread_mutex_destroy(&preloader->lock);
    free(preloader);
}
