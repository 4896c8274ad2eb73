/* enc-word headers edit. It sits in a delivery pipe, so it prints the whole message or nothing. */
#include "cli/io/output.h"
#include "cli/mail/whole.h"
#include "cli/mail/writing.h"

#include <encword/mime/mbox.h>

#include <stdlib.h>
#include <string.h>

static ew_header_change *changes;
static size_t change_count;

static const char *const option_names[] = {[EW_HEADER_SET] = "--set",
                                           [EW_HEADER_ADD] = "--add",
                                           [EW_HEADER_REMOVE] = "--remove",
                                           [EW_HEADER_PREFIX] = "--prefix"};

static bool take_change(ew_header_action action, const char *argument)
{
    ew_header_change change = {.action = action, .name = {argument, strlen(argument)}};
    const char *const colon = strchr(argument, ':');
    if (action != EW_HEADER_REMOVE) {
        if (!colon) {
            cli_complain("%s takes 'Name: text', not \"%s\"", option_names[action], argument);
            return false;
        }
        change.name.len = (size_t)(colon - argument);
        change.text = (ew_str){colon + 1, strlen(colon + 1)};
    }
    changes = cli_realloc(changes, (change_count + 1) * sizeof *changes);
    changes[change_count++] = change;
    return true;
}

static bool take_set(const char *argument)
{
    return take_change(EW_HEADER_SET, argument);
}

static bool take_add(const char *argument)
{
    return take_change(EW_HEADER_ADD, argument);
}

static bool take_remove(const char *argument)
{
    return take_change(EW_HEADER_REMOVE, argument);
}

static bool take_prefix(const char *argument)
{
    return take_change(EW_HEADER_PREFIX, argument);
}

const cli_option cli_edit_options[] = {
    {"set", 0, "'NAME: TEXT'", "make this the only field of its name", .each = take_set},
    {"add", 0, "'NAME: TEXT'", "add a field after the last", .each = take_add},
    {"remove", 0, "NAME", "remove every field of this name", .each = take_remove},
    {"prefix", 0, "'NAME: TEXT'", "start the field with this text, unless it does already",
     .each = take_prefix},
    CLI_CHARSET_OPTION,
    {0}};

static cli_exit refuse_change(const ew_error *error)
{
    const ew_header_change *const change = &changes[error->item];
    cli_complain("%s \"%.*s\": %s", option_names[change->action], (int)change->name.len,
                 change->name.data, error->message);
    return error->status == EW_ERR_ARGUMENT ? CLI_TROUBLE : CLI_FAILED;
}

/* How much of a message the library must see: the header with the empty line after it, or all of a
 * message that has no field. */
static size_t len_to_edit(ew_str message)
{
    size_t at = 0;
    bool has_field = false;
    for (ew_field field; ew_header_next(message.data, message.len, &at, &field);)
        has_field = true;
    return has_field ? at : message.len;
}

static void note_next(const ew_mbox_message *found, void *has_several)
{
    if (found->has_next)
        *(bool *)has_several = true;
}

static bool has_several_messages(ew_str bytes)
{
    bool has_several = false;
    ew_mbox *mbox;
    cli_must(ew_mbox_new(&(ew_mbox_options){.headers_only = true}, note_next, &has_several, &mbox,
                         NULL));
    cli_must(ew_mbox_feed(mbox, bytes.data, bytes.len, NULL));
    cli_must(ew_mbox_finish(mbox, NULL));
    ew_mbox_free(mbox);
    return has_several;
}

/* True if the input can be taken for one message; false after a message. In a delivery pipe, what
 * looks like a second one is a stranger's text, which must not keep a filter from working. */
static bool accept_input(const cli_message *message)
{
    const char *const name = cli_input_name(message->path);
    if (message->bytes.len == 0) {
        cli_complain("%s: there is no message to edit", name);
        return false;
    }
    if (!has_several_messages(message->bytes))
        return true;
    const bool is_piped = strcmp(message->path, "-") == 0;
    if (is_piped)
        cli_complain("%s: warning: it looks like an mbox, but is edited as one message", name);
    else
        cli_complain("%s: it is an mbox of several messages, and this command edits one", name);
    return is_piped;
}

static cli_exit edit(const cli_message *message)
{
    if (!accept_input(message))
        return CLI_FAILED;
    const ew_str bytes = message->bytes;
    const size_t len = len_to_edit(bytes);
    ew_error error;
    if (ew_header_edit(bytes.data, len, changes, change_count, &cli_writing, &cli_out, &error) !=
        EW_OK)
        return error.has_item ? refuse_change(&error) : cli_refuse_message(message, &error);
    cli_print_bytes((ew_str){bytes.data + len, bytes.len - len});
    return CLI_OK;
}

cli_exit cli_edit_header(char *const *paths, size_t count)
{
    return cli_visit_whole(paths, count, edit);
}

void cli_release_edit(void)
{
    free(changes);
    changes = NULL;
    change_count = 0;
}
