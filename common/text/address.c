#include "common/text/address.h"

bool address_is_bare(const char *text)
{
	return strchr(text, '@') && *text != '@' && !strpbrk(text, " <>,");
}

bool addresses_have(const struct strings *list, const char *address)
{
	VEC_EACH (each, list)
		if (str_ieq(*each, address))
			return true;
	return false;
}

void addresses_add_once(struct ctx *ctx, struct strings *list, const char *address)
{
	if (!addresses_have(list, address))
		strings_add(ctx, list, address);
}

int yaml_read_addresses(struct strings *out, struct yaml_file *file, const struct yaml *value)
{
	struct strings listed = { 0 };

	if (yaml_read_list(&listed, file, value) < 0)
		return -1;
	VEC_EACH (address, &listed) {
		if (!address_is_bare(*address))
			return yaml_fail(
				file, value->key_line,
				"'%s' takes a list of bare e-mail addresses, and '%s' is not one",
				value->key, *address);
		addresses_add_once(file->ctx, out, *address);
	}
	return 0;
}
