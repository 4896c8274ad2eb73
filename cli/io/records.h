/* Running a command on each of its arguments, or on each record of standard input. */
#ifndef CLI_IO_RECORDS_H
#define CLI_IO_RECORDS_H

#include "cli/command.h"
#include "cli/io/report.h"

/* Where the record that is being converted came from. */
extern cli_place cli_record_place;

/* Ends a result in cli_out, with the line end or NUL that the options ask for. */
void cli_end_record(void);

cli_exit cli_run_records(const cli_command *command, char *const *arguments, size_t count);

#endif
