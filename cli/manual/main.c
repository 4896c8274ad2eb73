/* Writes the man page or a shell's completions from the command tables: write-manual KIND FILE */
#include "cli/manual/manual.h"

#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    FILE *const out = argc == 3 ? fopen(argv[2], "w") : NULL;
    if (!out)
        return EXIT_FAILURE;
    if (strcmp(argv[1], "man") == 0)
        manual_write_page(out);
    else if (strcmp(argv[1], "bash") == 0)
        manual_write_bash(out);
    else
        manual_write_zsh(out);
    const bool failed = ferror(out);
    return fclose(out) != 0 || failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
