ew_test(transfer SOURCES cases.c properties.c PARTS mime)
ew_test(transfer-calls SOURCES calls.c PARTS mime core FAILING_ALLOC)
ew_test(transfer-threads SOURCES threads.c PARTS mime)
