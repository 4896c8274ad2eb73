ew_test(mime-chars SOURCES chars.c PARTS mime)
