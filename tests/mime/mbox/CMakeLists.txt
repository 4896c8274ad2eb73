ew_test(mbox-reader SOURCES reader.c PARTS mime)
ew_test(mbox-memory SOURCES memory.c PARTS mime FAILING_ALLOC)
