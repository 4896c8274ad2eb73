/* Confines a message's style sheet to the element #mail, as a webmail client would. Its images go
 * through a proxy, and it may not animate anything.
 *
 *     confine_sheet < message.css
 */
#include <encword/selector.h>

#include <stdio.h>
#include <string.h>

static bool read_all(FILE *file, ew_buf *bytes)
{
    char block[4096];
    while (!feof(file) && !ferror(file) && bytes->len <= EW_CSS_MAX_LEN)
        if (ew_buf_append(bytes, block, fread(block, 1, sizeof block, file)) != EW_OK)
            return false;
    return !ferror(file);
}

static bool starts_with(ew_str text, const char *start)
{
    return text.len >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

/* The proxy takes a URL in hex. */
static ew_css_verdict use_proxy(ew_str url, ew_buf *replacement, void *user)
{
    (void)user;
    if (!starts_with(url, "https://"))
        return EW_CSS_AS_USUAL;
    ew_status status = ew_buf_append(replacement, "/proxy/", strlen("/proxy/"));
    for (size_t i = 0; i < url.len && status == EW_OK; i++) {
        char hex[sizeof "ff"];
        snprintf(hex, sizeof hex, "%02x", (unsigned char)url.data[i]);
        status = ew_buf_append(replacement, hex, strlen(hex));
    }
    return status == EW_OK ? EW_CSS_REWRITE : EW_CSS_DROP;
}

static ew_css_verdict keep_still(ew_str name, ew_str value, ew_buf *replacement, void *user)
{
    (void)value, (void)replacement, (void)user;
    const bool animates = starts_with(name, "animation") || starts_with(name, "-webkit-animation");
    return animates ? EW_CSS_DROP : EW_CSS_AS_USUAL;
}

static void warn(const ew_error *reason, void *user)
{
    (void)user;
    fprintf(stderr, "byte %zu: %s\n", reason->offset, reason->message);
}

int main(void)
{
    const ew_css_scope_options options = {
        .left_out = warn, .judge_url = use_proxy, .judge_declaration = keep_still};
    ew_buf css = {0};
    ew_buf confined = {0};
    ew_selector *container = NULL;
    ew_error error = {.message = "cannot read the sheet"};
    const bool is_done =
        read_all(stdin, &css) &&
        ew_selector_parse("#mail", strlen("#mail"), NULL, &container, &error) == EW_OK &&
        ew_css_scope_sheet(css.data, css.len, container, &options, &confined, &error) == EW_OK;
    if (is_done)
        printf("<style>\n%s</style>\n", confined.data);
    else
        fprintf(stderr, "%s\n", error.message);
    ew_selector_free(container);
    ew_buf_free(&confined);
    ew_buf_free(&css);
    return is_done ? 0 : 1;
}
