/* A name with a value: an option, a key of git's configuration, a slot of a template. */
#ifndef LOOP_BASE_SETTING_H
#define LOOP_BASE_SETTING_H

struct setting {
	const char *name;
	const char *value; /* "" for a flag */
};

#endif
