/* Flags a sender whose domain imitates a trusted one.
 *
 *     $ lookalike billing@mail.päypa1.example paypal.example
 *     mail.päypa1.example looks like paypal.example
 *
 * Exits with 0 if the sender imitates none, 1 if it does, and 2 for an invalid name.
 */
#include <encword/display.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct sender {
    const char *shown; /* its domain, in the form that is safe to print */
    char *const *trusted;
    bool imitates;
} sender;

static bool warn(size_t index, void *user)
{
    sender *const s = user;
    printf("%s looks like %s\n", s->shown, s->trusted[index]);
    s->imitates = true;
    return true;
}

static int complain(const ew_error *error, const char *name)
{
    ew_buf sentence = {0};
    const bool has_sentence = ew_error_format(error, name, strlen(name), &sentence) == EW_OK;
    fprintf(stderr, "lookalike: %s\n", has_sentence ? sentence.data : error->message);
    ew_buf_free(&sentence);
    return 2;
}

static int judge(const char *domain, const ew_watch_list *list, char *const *trusted)
{
    ew_buf shown = {0};
    ew_error error;
    ew_status status = ew_idna_display(domain, strlen(domain), NULL, &shown, &error);
    sender s = {shown.data, trusted, false};
    if (status == EW_OK)
        status = ew_watch_list_find(list, domain, strlen(domain), warn, &s, &error);
    if (status == EW_OK && !s.imitates)
        printf("%s imitates none\n", s.shown);
    ew_buf_free(&shown);
    if (status != EW_OK)
        return complain(&error, domain);
    return s.imitates ? 1 : 0;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: lookalike SENDER-DOMAIN-OR-ADDRESS TRUSTED...\n", stderr);
        return 2;
    }
    char *const *const trusted = argv + 2;
    const size_t count = (size_t)argc - 2;
    ew_str *const names = calloc(count, sizeof *names);
    if (!names)
        return 2;
    for (size_t i = 0; i < count; i++)
        names[i] = (ew_str){trusted[i], strlen(trusted[i])};

    /* A filter would make the list once, and share it among its threads. */
    ew_watch_list *list;
    ew_error error;
    const ew_status status = ew_watch_list_new(names, count, &list, &error);
    free(names);
    if (status != EW_OK)
        return complain(&error, "");
    const char *const at = strrchr(argv[1], '@');
    const int result = judge(at ? at + 1 : argv[1], list, trusted);
    ew_watch_list_free(list);
    return result;
}
