#pragma once
#include <stdbool.h>
#include <stddef.h>

/* Finds `key = value` in a file of the vendor's format, under a header such as "[SERVER]", or "" for none.
 * Quotes are part of the value. False if the file or the key is missing. */
bool read_setting(const char *path, const char *section, const char *key, char *value, size_t size);

/* The number that the whole text spells, or -1. */
int parse_number(const char *text);
