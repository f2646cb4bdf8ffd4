/* E-mail addresses, by which people are known. Letter case does not count. */
#ifndef LOOP_TEXT_ADDRESS_H
#define LOOP_TEXT_ADDRESS_H

#include "common/text/yaml.h"

bool address_is_bare(const char *text);
bool addresses_have(const struct strings *list, const char *address);
void addresses_add_once(struct ctx *ctx, struct strings *list, const char *address);
/* Reads a list of them, without repeats. */
int yaml_read_addresses(struct strings *out, struct yaml_file *file, const struct yaml *value);

#endif
