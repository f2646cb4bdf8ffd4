/* The files of templates/, which the build puts into the program. */
#ifndef LOOP_GRAPH_MODEL_EMBEDDED_H
#define LOOP_GRAPH_MODEL_EMBEDDED_H

struct embedded {
	const char *name, *text;
};

/* Ends with a NULL name. */
extern const struct embedded shipped_templates[];

/* A file of templates/, or NULL. */
const char *template_shipped(const char *name);

#endif
