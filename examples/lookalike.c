/* Flags a sender whose domain looks like a trusted one.
 *
 *     $ lookalike billing@mail.paypa1.example paypal.example
 *     mail.paypa1.example looks like paypal.example
 *
 * Exits with 0 if the sender imitates none, 1 if it does, and 2 for an invalid name.
 */
#include <encword/display.h>

#include <stdio.h>
#include <string.h>

/* Each name has one ASCII form and one skeleton, however it is spelled. */
typedef struct domain {
    ew_buf ascii;
    ew_buf skeleton;
} domain;

static bool read_domain(const char *name, domain *d)
{
    static const ew_idna_options options = {.flags = EW_IDNA_DROP_ROOT_DOT};
    const size_t len = strlen(name);
    ew_error error;
    if (ew_idna_to_ascii(name, len, &options, &d->ascii, &error) == EW_OK &&
        ew_idna_skeleton(name, len, &options, &d->skeleton, &error) == EW_OK)
        return true;
    ew_buf sentence = {0};
    const bool has_sentence = ew_error_format(&error, name, len, &sentence) == EW_OK;
    fprintf(stderr, "lookalike: %s\n", has_sentence ? sentence.data : error.message);
    ew_buf_free(&sentence);
    return false;
}

static void free_domain(domain *d)
{
    ew_buf_free(&d->ascii);
    ew_buf_free(&d->skeleton);
}

/* True if `name` is `parent` or lies under it. */
static bool is_within(const ew_buf *name, const ew_buf *parent)
{
    if (name->len < parent->len)
        return false;
    const char *const tail = name->data + name->len - parent->len;
    return strcmp(tail, parent->data) == 0 && (tail == name->data || tail[-1] == '.');
}

static int judge(const domain *sender, char *const *names, int count)
{
    const char *imitated = NULL;
    bool is_trusted = false;
    for (int i = 0; i < count; i++) {
        domain trusted = {0};
        const bool is_valid = read_domain(names[i], &trusted);
        if (is_valid && is_within(&sender->ascii, &trusted.ascii))
            is_trusted = true;
        else if (is_valid && is_within(&sender->skeleton, &trusted.skeleton))
            imitated = names[i];
        free_domain(&trusted);
        if (!is_valid)
            return 2;
    }
    if (imitated && !is_trusted) {
        printf("%s looks like %s\n", sender->ascii.data, imitated);
        return 1;
    }
    printf("%s is %s\n", sender->ascii.data, is_trusted ? "trusted" : "unrelated");
    return 0;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: lookalike SENDER-DOMAIN-OR-ADDRESS TRUSTED...\n", stderr);
        return 2;
    }
    const char *const at = strrchr(argv[1], '@');
    domain sender = {0};
    const int status =
        read_domain(at ? at + 1 : argv[1], &sender) ? judge(&sender, argv + 2, argc - 2) : 2;
    free_domain(&sender);
    return status;
}
