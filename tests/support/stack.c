#include "test.h"

#include <pthread.h>

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

/* A sanitizer's frames are several times the size of the real ones. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) ||                               \
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
enum { STACK_SIZE = 2048 * 1024 };
#elif defined(__s390x__) /* its ABI adds 160 bytes to every frame */
enum { STACK_SIZE = 256 * 1024 };
#else
enum { STACK_SIZE = 128 * 1024 };
#endif

typedef struct job {
    void (*work)(void *);
    void *argument;
} job;

static void *run_job(void *pointer)
{
    const job *const j = pointer;
    j->work(j->argument);
    return NULL;
}

void on_small_stack(void (*work)(void *), void *argument)
{
    job j = {work, argument};
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_SIZE), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_job, &j), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
}
