#include "settings.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *trim(char *text) {
    while (isspace((unsigned char)*text)) text++;
    char *end = text + strlen(text);
    while (end > text && isspace((unsigned char)end[-1])) *--end = '\0';
    return text;
}

bool read_setting(const char *path, const char *section, const char *key, char *value, size_t size) {
    FILE *file = fopen(path, "r");
    if (!file) return false;
    bool found = false, inside = *section == '\0';
    char buffer[1024];
    while (fgets(buffer, sizeof buffer, file)) {
        char *line = trim(buffer), *equals = strchr(line, '=');
        if (*line == '[') {
            inside = strcmp(line, section) == 0;
        } else if (inside && equals) {
            *equals = '\0';
            if (strcmp(trim(line), key) == 0) {
                snprintf(value, size, "%s", trim(equals + 1));
                found = true;
            }
        }
    }
    fclose(file);
    return found;
}

int parse_number(const char *text) {
    size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits < 10 && text[digits] == '\0' ? atoi(text) : -1;
}
