#include "graph/model/embedded.h"

#include "common/base/str.h"

const char *template_shipped(const char *name)
{
	for (const struct embedded *file = shipped_templates; file->name; file++)
		if (str_eq(file->name, name))
			return file->text;
	return NULL;
}
