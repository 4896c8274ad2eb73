ew_test(transfer SOURCES cases.c properties.c PARTS mime)
ew_test(transfer-calls SOURCES calls.c PARTS mime core FAILING_ALLOC)
